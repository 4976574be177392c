#!/usr/bin/env bash
# What coverage and a profile cost beside verify, on a game that works a fifth of each frame and halts.

source tools/dev/bench/support.sh
cp tests/tools/machines/rom/walker-busy.elf "$work/game.elf"
cd "$work"

printf '%s\n' 'rom = "game.elf"' '[watch]' 'hero = "hero"' >game.toml
for i in {1..5}; do
  printf 'game game.toml\n1 START\n%d RIGHT\n%d LEFT+A\n' $((100 * i)) $((3599 - 100 * i)) >"$i.replay"
done
framelock bless . >/dev/null

seconds() { median --runs 5 "framelock $1 . --jobs 1"; }

awk -v verify="$(seconds verify)" -v coverage="$(seconds coverage)" -v profile="$(seconds profile)" 'BEGIN {
  printf "verify     %5.2f s\n", verify
  printf "coverage   %5.2f s, %.2f times as long\n", coverage, coverage / verify
  printf "profile    %5.2f s, %.2f times as long\n", profile, profile / verify
}'
