#!/usr/bin/env bash
# The workbench's commands as a user types them: exit codes, files and refusals.
source tests/support/shell.sh
PATH=$PWD/tools/cli:$PATH

start() { framelock init . >/dev/null; }

test_feel_prints_each_measure_at_the_top_of_its_json() {
  exits 0 framelock feel momentum runner --json --set momentum.run_speed=120
  same "$(output | jq -c '[.top_speed, .apex_frame, .keys.gravity, .other.stop_distance]')" \
    '[2,21,800,null]'
  same "$(output | jq -r 'keys_unsorted[4:12] | join(" ")')" \
    'jump_height tap_height apex_frame landing_frame top_speed frames_to_top_speed stop_distance jump_distance'
}

test_a_fitted_tuning_loads_and_measures_as_it_says() {
  framelock feel momentum --want top_speed=2.5 >fitted.toml
  exits 0 framelock feel fitted.toml --json
  same "$(output | jq -c '[.top_speed, .keys.run_speed]')" '[2.5,150]'
  exits 2 framelock feel momentum friction --want top_speed=2.5
}

test_feel_takes_no_speed_from_a_player_who_pushes_against_a_wall() {
  # It gains half a pixel a frame up to 3, and the wall takes its speed away after the move.
  cat >run.sh <<'END'
awk -v wall="$FRAMELOCK_KEY_WALL" 'BEGIN { print "x,y,vx" } {
  vx = int($1 / 16) % 2 ? (vx < 3 ? vx + 0.5 : 3) : 0
  x += vx
  if (x > wall) { x = wall; vx = 0.5 }
  print x + 0 ",0," vx
}'
END
  printf 'program = ["sh", "run.sh"]\n[keys]\nwall = 900\n' >game.toml
  same "$(framelock feel game.toml --json | jq .top_speed)" 3
  same "$(framelock feel game.toml --json --set game.wall=4 | jq .top_speed)" null
}

test_sweep_fails_when_no_value_passes() {
  start
  exits 1 framelock sweep . --vary friction.jump_speed=0:0.5
  prints 'no value at which every expect holds'
  exits 1 framelock sweep . --vary friction.gravity=0.5:0.75 --vary friction.jump_speed=0:0.5
  prints 'highest: with gravity 0.75, at 0.5, '
  exits 2 framelock sweep . --vary friction.gravty=0:1
  complains 'gravity'
}

test_solve_writes_the_same_route_on_any_number_of_threads() {
  start
  exits 0 framelock solve levels/gap.level --jobs 1 --time-limit 3000 -o 'out/one way.replay'
  exits 0 framelock solve levels/gap.level --jobs 3 --time-limit 3000 -o out/three.replay
  cmp 'out/one way.replay' out/three.replay
  exits 0 framelock bless out
}

test_solve_says_how_close_it_came_and_writes_no_route() {
  printf '#######\n#..#..#\n#1.#.G#\n#######\n' >walled.level
  exits 1 framelock solve walled.level --time-limit 3000 -o route.replay --closest near.replay
  prints 'no route found: the goal is walled off'
  prints 'closest: 3 tiles from the goal'
  [[ ! -e route.replay ]] || fail 'a route was written'
  exits 0 framelock run near.replay
}

test_solve_stops_at_its_time_limit_and_claims_no_proof() {
  start
  exits 1 framelock solve levels/gap.level --time-limit 0
  prints 'no route found: the search reached its --time-limit, so one may still exist'
}

test_solve_refuses_a_level_with_no_goal() {
  printf '.1.\n###\n' >aimless.level
  exits 2 framelock solve aimless.level
  complains 'aimless.level:1: no route found, because the level has no goal'
}

test_no_command_writes_over_a_file_that_it_reads() {
  start
  local before
  before=$(cat levels/gap.level tuning.toml gap.replay)
  exits 2 framelock solve levels/gap.level -o ./levels/gap.level
  exits 2 framelock fuzz levels/gap.level --tuning tuning.toml --never 'x > 0' -o tuning.toml
  exits 2 framelock repair gap.replay -o tuning.toml
  exits 2 framelock view gap.replay -o gap.replay
  same "$(cat levels/gap.level tuning.toml gap.replay)" "$before"
}

test_a_failed_repair_writes_nothing() {
  start
  printf 'level levels/gap.level\ntuning runner\n5 -\nexpect y < 0\n' >hopeless.replay
  exits 1 framelock repair hopeless.replay --time-limit 3000 -o mended.replay
  prints 'no repair found: no timing that was tried gets past line 4, expect y < 0'
  [[ ! -e mended.replay ]] || fail 'a replay was written'
}

test_solve_takes_many_levels_and_one_that_fails_stops_no_other() {
  start
  printf '#######\n#..#..#\n#1.#.G#\n#######\n' >walled.level
  exits 1 framelock solve walled.level levels/gap.level meadow --tuning momentum --time-limit 3000 -o routes
  prints '2 of 3 solved'
  same "$(echo routes/*.replay)" 'routes/gap.replay routes/meadow.replay'
  exits 0 framelock bless routes
  exits 2 framelock solve absent.level meadow --tuning momentum --time-limit 3000
  prints '1 of 2 solved'
  exits 2 framelock solve meadow tower -o one.replay
  complains 'name a folder'
  exits 2 framelock solve meadow old/meadow.level -o routes
  complains 'would be written for both'
}

test_repair_takes_a_folder_warns_of_guards_and_leaves_what_is_pinned() {
  printf '.1..................\n####################\n' >flat.level
  for name in a b guard; do printf 'level flat.level\ntuning runner\n10 -\nexpect x < 21\n' >$name.replay; done
  printf 'level flat.level\ntuning runner\n10 -\n' >aimless.replay
  printf 'level flat.level\ntuning runner\npinned\n8 -\nexpect x < 21\n' >sound.replay
  echo pinned >>guard.replay
  local kept
  kept=$(cat aimless.replay guard.replay sound.replay)
  exits 2 framelock repair . --in-place --time-limit 3000
  complains 'guard.replay: it is pinned'
  complains "if line 4 (expect x < 21) guards against a shortcut"
  prints '4 of 5'
  same "$(cat a.replay b.replay | grep -cx '8 -')" 2
  same "$(cat aimless.replay guard.replay sound.replay)" "$kept"
}

test_a_fuzzed_failure_is_a_replay_that_fails_until_it_is_mended() {
  start
  exits 1 framelock fuzz levels/gap.level --tuning tuning.toml --never 'y < 100' -o high.replay
  prints 'y < 100 came true'
  exits 1 framelock run high.replay
  complains 'expect y >= 100'
  exits 0 framelock run high.replay --set friction.jump_speed=1
  exits 0 framelock fuzz levels/gap.level --never 'y < 16' --frames 20000
  prints 'nothing broke in 20000 frames'
  exits 2 framelock fuzz levels/gap.level --never 'p2.y < 16'
}

run_tests
