#!/usr/bin/env bash
# The HTML report of 200 failing one-minute replays: its size, and the time until it shows the first.
set -euo pipefail
source tests/report/html/browser.sh

PATH=$PWD/tools/cli:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp replays/levels/caverns.level "$work"
cd "$work"

awk 'BEGIN {
  srand(1)
  buttons = split("- A LEFT LEFT+A RIGHT RIGHT+A", pads)
  for (replay = 1; replay <= 200; ++replay) {
    print "level caverns.level\ntuning friction" >(replay ".replay")
    for (line = 0; line < 600; ++line) print 6, pads[1 + int(rand() * buttons)] >(replay ".replay")
    close(replay ".replay")
  }
}'
framelock bless . >/dev/null
{ framelock verify . --set friction.gravity=0.06 --report report.html || (($? == 1)); } | tail -n 1

drawn=$(grep -o '"recording":' report.html | wc -l)
printf '%d drawn in %.1f MB (limit 10)\n' "$drawn" "$(stat --format=%se-6 report.html)"
printf 'opened in %.2f s (limit 2)\n' "$(browse report.html 'say(performance.now() / 1000);')"
