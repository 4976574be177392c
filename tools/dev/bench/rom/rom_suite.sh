#!/usr/bin/env bash
# 100 ten-second replays of a ROM behind a 20-second set-up, against playing each from power-on.

source tools/dev/bench/support.sh
rom=$PWD/tests/tools/machines/rom/walker-busy.elf
cd "$work"

watches=$'[watch]\nx = "hero.pos.x"\ny = "hero.pos.y"'
printf 'rom = "%s"\nsetup = "to-level.setup"\n%s\n' "$rom" "$watches" >shared.toml
printf 'rom = "%s"\n%s\n' "$rom" "$watches" >alone.toml
printf '1 START\n1199 -\n' >to-level.setup
mkdir shared alone
for i in {1..100}; do
  inputs="$i RIGHT"$'\n'"$((600 - i)) LEFT+A"
  printf 'game ../shared.toml\n%s\n' "$inputs" >"shared/$i.replay"
  printf 'game ../alone.toml\n%s\ntrace from here\n%s\n' "$(<to-level.setup)" "$inputs" >"alone/$i.replay"
done
printf 'game shared.toml\n100000 RIGHT\n' >long.replay

# Blessing costs what verifying does, and each run takes many seconds, so each is timed once.
measure() { command time --format '%e %M' --output "$work/time" framelock "$@" >/dev/null && cat "$work/time"; }
framelock bless shared >/dev/null
cp shared/*.golden.csv alone
read -r alone _ < <(measure verify alone --jobs 1)
read -r one one_kb < <(measure verify shared --jobs 1)
read -r two _ < <(measure verify shared --jobs 2)
read -r _ long_kb < <(measure bless long.replay)
awk -v alone="$alone" -v one="$one" -v two="$two" -v one_kb="$one_kb" -v long_kb="$long_kb" 'BEGIN {
  printf "each from power-on   %5.1f s\n", alone
  printf "set-up played once   %5.1f s, %.2f times as fast, in %d MB\n", one, alone / one, one_kb / 1024
  printf "on two cores         %5.1f s, %.2f times as fast again\n", two, one / two
  printf "one of 100,000 frames in %d MB\n", long_kb / 1024
}'
