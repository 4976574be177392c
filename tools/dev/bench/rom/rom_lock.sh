#!/usr/bin/env bash
# What it costs to lock a whole game: pictures and a budget, 1,000 columns, and init's trial.

source tools/dev/bench/support.sh
cp tests/tools/machines/rom/walker-busy.elf "$work/game.elf"
cd "$work"

# suite NAME SETTING... : ten one-minute replays, blessed.
suite() {
  mkdir "$1"
  printf '%s\n' 'rom = "../game.elf"' "${@:2}" >"$1/game.toml"
  for i in {1..10}; do
    printf 'game game.toml\n1 START\n%d RIGHT\n%d LEFT+A\n' $((100 * i)) $((3599 - 100 * i)) >"$1/$i.replay"
  done
  framelock bless "$1" >/dev/null
}

seconds() { median --runs 5 "framelock verify $1 --jobs 1"; }

hero=('[watch]' 'hero = "hero"')
suite plain "${hero[@]}"
suite locked 'screens = 60' 'always = ["lag_frames == 0", "cpu < 90", "bad_accesses == 0"]' "${hero[@]}"
# The motes are those of the ROM's own work, and all 400 of them change on every frame.
suite narrow '[watch]' 'mote = "motes[0..7]"' 'tile = "tiles[0..11]"'
suite wide '[watch]' 'mote = "motes"' 'tile = "tiles"'
command time --format %M --output memory framelock verify wide --jobs 1 >/dev/null

awk -v plain="$(seconds plain)" -v locked="$(seconds locked)" -v narrow="$(seconds narrow)" \
  -v wide="$(seconds wide)" -v kb="$(<memory)" \
  -v init="$(median --prepare 'rm -rf new' 'framelock init new --rom game.elf')" 'BEGIN {
  printf "with neither         %5.2f s\n", plain
  printf "screens and always   %5.2f s, %.2f times as long\n", locked, locked / plain
  printf "20 columns           %5.2f s\n", narrow
  printf "1,000 columns        %5.2f s, %.2f times as long, in %d MB\n", wide, wide / narrow, kb / 1024
  printf "init --rom           %5.2f s\n", init
}'
