#!/usr/bin/env bash
# A .check on each shipped level, at the default budget. Its `never` holds, so that is all spent.
source tools/dev/bench/support.sh

printf '%-10s %9s %9s %9s   seconds\n' level friction momentum modern
for level in replays/levels/*.level; do
  printf '%-10s' "$(basename "$level" .level)"
  for tuning in friction momentum modern; do
    printf '%s\n' "level $PWD/$level" "tuning $tuning" beatable 'never status == won and frame < 180' \
      >"$work/level.check"
    printf ' %9.2f' "$(median --runs 3 --shell none "framelock verify $work/level.check")"
  done
  echo
done
