#!/usr/bin/env bash
source tests/tools/cli/suite.sh

# rows REPLAY FIRST LAST: without the frame, nor the won_frame that follows from it.
rows() { framelock run "$1" | awk -F, -v first="$2" -v last="$3" '$1 + 0 >= first && $1 + 0 <= last' | cut -d, -f2-19; }

# cuts_alike REPLAY FIRST LAST
cuts_alike() {
  exits 0 framelock cut "$1" --from "$2" --to "$3" -o out/cut.replay
  same "$(rows out/cut.replay 1 9999 | cut -d, -f1 | grep -cx 1)" $(($3 - $2 + 1))
  same "$(rows out/cut.replay 1 9999)" "$(rows "$@")"
}

test_any_stretch_starts_from_set_lines_and_has_the_same_rows() {
  printf '..............\n..............\n.12..^......G.\n########.#####\n' >course.level
  for tuning in friction modern runner; do
    printf 'level course.level\ntuning %s\nplayers 2\n' $tuning >long.replay
    printf '%s\n' '9 RIGHT | RIGHT' '25 RIGHT+A | RIGHT' 'wait on_ground == 1' '40 RIGHT+A | LEFT+A' '150 RIGHT | A' >>long.replay
    for first in 1 2 10 11 20 35 50 77 140 200; do
      cuts_alike long.replay $first $((first + 20))
      grep -q '^set p2.x = ' out/cut.replay || fail "no set lines from frame $first with $tuning"
    done
  done
}

test_a_retune_does_not_move_the_start_of_a_cut() {
  suite
  exits 0 framelock cut walk.replay --from 40 --to 40 -o cut.replay
  x() { framelock run "$1" --set friction.acceleration=0.01 | awk -F, -v frame="$2" '$1 == frame { print int($4 / 4) }'; }
  same "$(x cut.replay 1)" "$(framelock run walk.replay | awk -F, '$1 == 40 { print int($4 / 4) }')"
  [[ $(x walk.replay 40) != "$(x cut.replay 1)" ]] || fail 'the retune moved nothing'
}

test_a_cut_keeps_the_expects_of_its_stretch_and_stays_pinned() {
  suite
  printf '%s\n' 'level room.level' 'tuning tuning.toml' pinned '59 -' 'expect x == 12' '1 A' 'expect y < 24' \
    'expect frame == 60' '60 -' 'expect vy > 0' '1 -' 'expect vy == 0' >long.replay
  exits 0 framelock cut long.replay --from 0:01 --to 0:02 -o cut.replay
  same "$(grep -E '^(expect|pinned|[0-9])' cut.replay | xargs)" 'pinned 1 A expect y < 24 60 - expect vy > 0'
  exits 0 framelock bless cut.replay
}

test_a_core_is_cut_by_trace_from_here() {
  own_core
  printf '%s\n' 'game game.toml' '5 A' 'wait on_ground == 1' 'set x = 40' '10 RIGHT' 'trace from here' '6 A' \
    'wait on_ground == 1' 'set x = 60' '30 RIGHT' >long.replay
  for first in 1 7 12 40; do cuts_alike long.replay $first $((first + 15)); done
  grep -qx 'trace from here' out/cut.replay || fail 'the cut traces its opening'
}

test_a_stretch_that_is_not_there_is_refused() {
  suite
  before=$(snapshot)
  exits 2 framelock cut jump.replay --from 20 --to 27 -o cut.replay
  complains 'jump.replay: it ends on frame 26, so it has no frame 27'
  exits 2 framelock cut jump.replay --from 0:01 -o cut.replay
  complains 'no frame 60'
  exits 2 framelock cut jump.replay --from 9 --to 8 -o cut.replay
  exits 2 framelock cut jump.replay --from 2 -o ./jump.replay
  exits 2 framelock cut jump.replay --from 2 -o tuning.toml
  same "$(snapshot)" "$before"
}

run_tests
