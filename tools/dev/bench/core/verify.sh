#!/usr/bin/env bash
# verify on one thread, beside sha1sum over the same goldens: of the built-in physics, and of a core.
# BASELINE may name an earlier framelock, which then verifies the core's replays too.
source tools/dev/bench/support.sh

cp replays/levels/caverns.level "$work"
cd "$work"

# time_suite NAME: blesses that folder, and sets `verify` and `sha1sum` in seconds, and `megabytes`.
time_suite() {
  framelock bless "$1" >/dev/null
  verify=$(median --runs 5 "framelock verify --jobs 1 $1")
  sha1sum=$(median --runs 5 "sha1sum $1/*.csv")
  megabytes=$(du -sm "$1" | cut -f1)
}

mkdir built-in
(cd built-in && random_replays 1000 ../caverns.level friction momentum modern runner)
time_suite built-in
rm -r built-in
built_in=$verify
awk -v verify="$built_in" -v sha1sum="$sha1sum" -v mb="$megabytes" 'BEGIN {
  printf "1,000 one-minute replays (%d MB): verify %.2f s, sha1sum %.2f s, ratio %.2f", mb, verify,
    sha1sum, verify / sha1sum
  print " (limit 1.5; aim 1.0)"
}'

# The starter core, with five fields listed twice to make the built-in 17. Its hero never comes
# back from a death or a win, so the level has neither.
# An earlier framelock loads no core of a later header, so the core is the one that it writes.
"${BASELINE:-framelock}" init game --core >/dev/null
sed -i -E 's/^(.*_SEAT_[A-Z]+\(")(vx|on_ground|status|dash_timer|can_dash)(".*)/&\n\1\2_again\3/' game/hop.c
make --silent -C game
{ grep -v '^;' caverns.level | tr '^G' .. && printf '#%.0s' {1..200}; } >safe.level
mkdir core
(cd core && random_replays 1000 ../safe.level none && sed -i 's,^tuning none,game ../game/game.toml,' ./*.replay)
time_suite core
awk -v core="$verify" -v built_in="$built_in" -v mb="$megabytes" 'BEGIN {
  printf "the same inputs on a core (%d MB): verify %.2f s, %.2f times the built-in\n",
    mb, core, core / built_in
}'
[[ -n ${BASELINE:-} ]] || exit 0
awk -v core="$verify" -v baseline="$(median --runs 5 "$BASELINE verify --jobs 1 core")" 'BEGIN {
  printf "the baseline on that core: %.2f s, ratio %.2f (limit 1.3)\n", baseline, core / baseline
}'
