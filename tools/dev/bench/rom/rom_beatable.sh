#!/usr/bin/env bash
# `beatable` on a ROM beside 20 one-minute replays, of which only the last wins, against verifying
# that one replay.

source tools/dev/bench/support.sh
rom=$PWD/tests/tools/machines/rom/walker-busy.elf
cd "$work"

printf 'rom = "%s"\nsetup = "to-level.setup"\n[watch]\nx = "hero.pos.x"\ny = "hero.pos.y"\n' "$rom" >game.toml
printf '1 START\n59 -\n' >to-level.setup
printf 'game game.toml\n3600 -\n' >1.replay
printf 'game game.toml\n3600 RIGHT\n' >win.replay
framelock bless . >/dev/null
for i in {2..19}; do cp 1.replay "$i.replay" && cp 1.golden.csv "$i.golden.csv"; done
# The goal is met on the winner's very last frame, so stopping at the win saves nothing.
printf 'game game.toml\nbeatable x >= %s\n' "$(tail -n 1 win.golden.csv | cut -d, -f4)" >level.check
[[ $(framelock verify level.check) == *'the inputs of win.replay win in 3600 frames'* ]]

replay=$(median --runs 7 --shell none 'framelock verify win.replay')
check=$(median --runs 7 --shell none 'framelock verify level.check')
awk -v replay="$replay" -v check="$check" 'BEGIN {
  printf "verify the winning replay  %6.3f s\n", replay
  printf "verify beatable            %6.3f s, %.2f times as long\n", check, check / replay
}'
