#!/usr/bin/env bash
# How long solve takes on each shipped level, and how many frames a second it simulates.
source tools/dev/bench/support.sh

printf '%-10s %9s %9s %9s   seconds to solve\n' level friction momentum modern
for level in replays/levels/*.level; do
  printf '%-10s' "$(basename "$level" .level)"
  for tuning in friction momentum modern; do
    printf ' %9s' "$(framelock solve "$level" --tuning "$tuning" | awk '/^searched/ { print $8 }')"
  done
  echo
done

for level in replays/levels/platformer/*.level; do
  printf '%-10s %9s   with platformer\n' "$(basename "$level" .level)" \
    "$(framelock solve "$level" --tuning platformer | awk '/^searched/ { print $8 }')"
done

# The goal is out of reach, so the search runs for all of its time, with tables that outgrow the
# caches. The figure includes all bookkeeping.
{
  echo ..G
  printf '.\n%.0s' {1..30}
  grep -v '^;' replays/levels/derby.level | tr G .
} >"$work/endless.level"
for tuning in friction momentum; do
  for jobs in 1 "$(nproc)"; do
    { framelock solve "$work/endless.level" --tuning $tuning --jobs "$jobs" --time-limit 3 || (($? == 1)); } |
      awk -v tuning=$tuning -v jobs="$jobs" '/^searched/ {
        printf "%s, --jobs %d: %.1f million frames a second on each core", tuning, jobs, $5 / $8 / jobs / 1e6
        print " (Searcheline, in Python, 0.0056)"
      }'
  done
done
