#!/usr/bin/env bash
# Tracing 20 watches, and saving four linked consoles, against Debian's libmgba, in CPU time.
# FRAMELOCK_BENCH_ROMS may name .gba files to play as well, by their absolute paths.

source tools/dev/bench/support.sh
here=$PWD/tools/dev/bench/rom

# compare LABEL GBA GAME_FILE_LINE...: the best of five rounds, in turns.
compare() {
  printf '%s\n' "rom = '$2'" "${@:3}" >"$work/game.toml"
  for _ in {1..5}; do
    bare=$("$here/bare_libmgba" "$2")
    own=$("$here/traced_rom" "$work/game.toml")
    echo "$bare $own"
  done | awk -v label="$1" '
    { for (i = 1; i <= 4; ++i) if (NR == 1 || $i < best[i]) best[i] = $i }
    END {
      printf "%-24.24s %8.0f %8.0f %6.2f %9.0f %8.0f %6.2f\n", label, 1 / best[3], 1 / best[1],
        best[1] / best[3], best[4] * 1e6, best[2] * 1e6, best[4] / best[2]
    }'
}

printf '%-24s %24s %25s\n' '' 'frames/s, 20 watches' 'microseconds to save four'
printf '%-24s %8s %8s %6s %9s %8s %6s\n' '' traced libmgba ratio framelock libmgba ratio
mapfile -t motes < <(for i in {0..19}; do echo "mote$i = 'motes[$i]'"; done)
walker=$PWD/tests/tools/machines/rom/walker-busy
compare 'a game that halts' "$walker.gba" "elf = '$walker.elf'" '[watch]' "${motes[@]:0:16}" \
  "x = { path = 'hero.pos.x', scale = 256 }" "y = { path = 'hero.pos.y', scale = 256 }" \
  "mode = 'current->mode'" "steps = 'main::diary.steps'"
compare 'a game that polls' "$here/poller.gba" "elf = '$here/poller.elf'" '[watch]' "${motes[@]}"

mapfile -t words < <(for i in {0..19}; do
  echo "word$i = { address = $((0x03000000 + 4 * i)), type = 's32' }"
done)
for rom in ${FRAMELOCK_BENCH_ROMS:-}; do
  compare "${rom##*/}" "$rom" "tick = 'frame'" '[watch]' "${words[@]}"
done
