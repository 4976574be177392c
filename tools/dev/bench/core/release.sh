#!/usr/bin/env bash
# The built-in physics' solve and one short verify, beside the framelock that BASELINE names.
source tools/dev/bench/support.sh

cp replays/levels/derby.level "$work"
cd "$work"
printf 'level derby.level\ntuning friction\n60 RIGHT\n' >short.replay
framelock bless short.replay >/dev/null
# The goal is out of reach, so the search runs for all of its time.
{ echo ..G && printf '.\n%.0s' {1..30} && grep -v '^;' derby.level | tr G .; } >endless.level

# Prints the milliseconds of the short verify, and solve's nanoseconds a frame, the best of three.
measure() {
  local short
  short=$(median --runs 200 --shell none "$1 verify short.replay")
  for _ in 1 2 3; do
    "$1" solve endless.level --jobs 1 --time-limit 2 || (($? == 1))
  done | awk -v short="$short" '/^searched/ { if (!best || $8 / $5 < best) best = $8 / $5 }
    END { print short * 1e3, best * 1e9 }'
}

read -r short frame < <(measure framelock)
if [[ -z ${BASELINE:-} ]]; then
  printf 'one short verify: %.1f ms (limit 10); solve: %.1f ns a frame\n' "$short" "$frame"
  echo 'To compare, set BASELINE to the absolute path of an earlier framelock.'
  exit
fi
measure "$BASELINE" | awk -v short="$short" -v frame="$frame" '{
  printf "one short verify: %.2f ms (limit 10), baseline %.2f, %+.1f%% (limit +5%%)\n", short, $1,
    100 * (short / $1 - 1)
  printf "solve: %.1f ns a frame, baseline %.1f, %+.1f%% (limit +5%%)\n", frame, $2, 100 * (frame / $2 - 1)
}'
