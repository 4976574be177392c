#!/usr/bin/env bash
# solve and repair, on the shipped levels.
source tests/support/shell.sh
PATH=$PWD/tools/cli:$PATH
readonly levels=$PWD/replays/levels

is_solved() {
  exits 0 framelock solve "$1" --tuning "$2" --time-limit 3000 -o route.replay
  same "$(tail -n 1 route.replay)" 'expect status == won'
  exits 0 framelock run route.replay
}

test_every_level_is_solved_with_every_tuning_that_steers() {
  for level in "$levels"/*.level; do
    for tuning in friction momentum modern; do is_solved "$level" "$tuning"; done
  done
}

test_the_paddock_is_solved_by_the_runner() { is_solved "$levels/paddock.level" runner; }

test_a_long_climb_is_repaired_with_its_golden_as_a_guide() {
  is_solved "$levels/tower.level" friction
  exits 0 framelock bless route.replay
  exits 1 framelock run route.replay --set friction.gravity=0.043
  exits 0 framelock repair route.replay --set friction.gravity=0.043 --time-limit 3000 -o new.replay
  exits 0 framelock run new.replay
}

run_tests
