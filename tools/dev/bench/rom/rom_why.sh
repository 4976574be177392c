#!/usr/bin/env bash
# What it costs to go from a failing frame to its line.

source tools/dev/bench/support.sh
cp tests/tools/machines/rom/walker-busy.elf "$work/game.elf"
cd "$work"

printf '%s\n' 'rom = "game.elf"' '[watch]' 'hero = "hero"' >game.toml
printf 'game game.toml\n1 START\n1800 RIGHT\n1798 LEFT+A\n1 LEFT\n' >minute.replay
mkdir passing failing
for i in {1..20}; do
  printf 'game ../game.toml\n1 START\n%d RIGHT\n1 RIGHT\n' $((300 + 7 * i)) >"passing/$i.replay"
done
framelock bless . >/dev/null
cp passing/* failing
sed -i '$s/RIGHT/LEFT+A/' failing/*.replay
(($(framelock verify failing | grep -c '^Why?') == 20))

# The same build never differs, so every frame is compared. One core makes it like for like.
values=$(framelock why minute.replay --against game.elf | grep -oE '[0-9]+')
awk -v values="$values" \
  -v passing="$(median --runs 7 'framelock verify passing --jobs 1')" \
  -v failing="$(median --runs 7 --ignore-failure 'framelock verify failing --jobs 1')" \
  -v verify="$(median --runs 5 'taskset -c 0 framelock verify minute.replay')" \
  -v against="$(median --runs 5 'taskset -c 0 framelock why minute.replay --against game.elf')" 'BEGIN {
  printf "20 replays that pass   %5.2f s\n", passing
  printf "the same, failing      %5.2f s, %.0f ms more for each\n", failing, (failing - passing) * 50
  printf "verify of one minute   %5.2f s\n", verify
  printf "why --against          %5.2f s, %.2f times as long, with %d values\n", against, against / verify, values
}'
