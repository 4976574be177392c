#!/usr/bin/env bash
# The HTML report of 200 failing one-minute replays: its size, and the time until it shows the first.
source tools/dev/bench/support.sh
readonly open_time=$PWD/tests/tools/verify/report/html/open_time.js

cp replays/levels/caverns.level "$work"
cd "$work"

random_replays 200 caverns.level friction
framelock bless . >/dev/null
{ framelock verify . --set friction.gravity=0.06 --report report.html || (($? == 1)); } | tail -n 1

drawn=$(grep -o '"recording":' report.html | wc -l)
printf '%d drawn in %.1f MB\n' "$drawn" "$(stat --format=%se-6 report.html)"
printf 'opened in %.2f s\n' "$(NODE_PATH=/usr/share/nodejs node "$open_time" report.html)"
