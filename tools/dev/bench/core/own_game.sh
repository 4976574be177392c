#!/usr/bin/env bash
# solve on the starter core, and what framelock adds to a program's own time.
source tools/dev/bench/support.sh

cd "$work"

# The goal is out of reach, so the search runs for all of its time. The best of three counts.
framelock init core --core >/dev/null
make --silent -C core
for _ in 1 2 3; do
  framelock solve core/game.toml --goal 'y < -1000' --jobs 1 --time-limit 3 || (($? == 1))
done | awk '/^searched/ { if ($5 / $8 > best) best = $5 / $8 }
  END { printf "solve on the starter core: %.1f million frames a second\n", best / 1e6 }'

# A quick program, so that its own time hides nothing. It prints five columns that mostly change.
mkdir program && cd program
cat >hop.awk <<'AWK'
BEGIN { print "x,y,vx,vy,on_ground" }
{ x += $1; print x "," NR % 97 "," $1 "," NR % 7 "," NR % 2 }
AWK
echo 'program = ["awk", "-f", "hop.awk"]' >game.toml
random_replays 100 none none
sed -i '1d; s/^tuning none/game game.toml/' ./*.replay
framelock bless . >/dev/null
seq 3600 | awk '{ print int($1 / 15) % 2 * 16 }' >input.txt
whole=$(median --runs 5 'framelock verify --jobs 1 .')
alone=$(median --runs 100 --shell none 'awk -f hop.awk input.txt')
awk -v whole="$whole" -v alone="$alone" 'BEGIN {
  printf "a one-minute replay of a program: %.1f ms, of which the program alone takes %.1f;", whole * 10,
    alone * 1000
  printf " %.1f ms beyond it\n", whole * 10 - alone * 1000
}'
