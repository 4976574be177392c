#!/usr/bin/env bash
# verify on one thread, beside sha1sum over the same goldens: of the built-in physics, and of a core.
source tools/dev/bench/support.sh

cp replays/levels/caverns.level "$work"
cd "$work"

# time_suite FOLDER LABEL: the two take turns, since a machine's speed drifts. It prints the round
# with the median ratio.
time_suite() {
  framelock bless "$1" >/dev/null
  for _ in {1..11}; do
    echo "$(median --runs 1 "framelock verify --jobs 1 $1")" \
      "$(median --runs 1 "sha1sum $1/*.csv")"
  done | awk '{ print $1 / $2, $0 }' | sort -n |
    awk -v label="$2" -v mb="$(du -sm "$1" | cut -f1)" 'NR == 6 {
      printf "%s (%d MB): verify %.2f s, sha1sum %.2f s, ratio %.2f\n", label, mb, $2, $3, $1
    }'
}

mkdir built-in
(cd built-in && random_replays 1000 ../caverns.level friction momentum modern runner)
time_suite built-in "1,000 one-minute replays"
rm -r built-in

# The starter core, with five fields listed twice to make the built-in 17. Its hero never comes
# back from a death or a win, so the level has neither.
framelock init game --core >/dev/null
sed -i -E 's/^(.*_SEAT_[A-Z]+\(")(vx|on_ground|status|dash_timer|can_dash)(".*)/&\n\1\2_again\3/' game/hop.c
make --silent -C game
{ grep -v '^;' caverns.level | tr '^G' .. && printf '#%.0s' {1..200}; } >safe.level
mkdir core
(cd core && random_replays 1000 ../safe.level none && sed -i 's,^tuning none,game ../game/game.toml,' ./*.replay)
time_suite core "the same inputs on a core"
