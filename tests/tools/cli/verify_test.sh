#!/usr/bin/env bash
source tests/tools/cli/suite.sh

# Sets x on one frame of jump's golden.
tamper() { sed -i -E "s/^($1,1,[^,]*),12,/\1,12.0039,/" jump.golden.csv; }

test_a_change_to_the_first_a_middle_or_the_last_row_fails() {
  for frame in 1 13 26; do
    suite
    tamper $frame
    exits 1 framelock verify .
    prints "FAIL jump.replay: frame $frame of 26, player 1"
    prints '1 passed, 1 failed'
    prints 'cause   the code'
  done
}

test_a_short_a_long_or_a_gapped_golden_fails() {
  suite
  cp jump.golden.csv whole
  head -n -1 whole >jump.golden.csv
  exits 1 framelock verify jump.replay
  prints 'golden ends on frame 25; now ends on frame 26'
  prints 'cause   the golden is cut short'
  { cat whole && tail -n 1 whole | sed 's/^26/27/'; } >jump.golden.csv
  exits 1 framelock verify jump.replay
  prints 'golden ends on frame 27; now ends on frame 26'
  grep -v '^3,' whole >jump.golden.csv
  exits 1 framelock verify jump.replay
  prints 'frame 3 of 26'
}

test_a_failure_says_where_what_and_why() {
  suite
  exits 1 framelock verify --set friction.gravity=0.1 jump.replay
  same "$(output)" "FAIL jump.replay: frame 6 of 26, player 1 (A, line 4)
           golden      now
  y       22.0469  22.0977
  vy      -1.9531  -1.9023
  cause   gravity changed from 0.046875 to 0.09765625
  result  unchanged: neither wins nor dies
Intended? framelock bless jump.replay

0 passed, 1 failed"
}

test_an_edited_tile_is_blamed_on_the_level_with_its_parting() {
  suite
  sed -i 's/\.\.G/^.G/' room.level
  exits 1 framelock verify walk.replay
  prints 'cause   the level changed'
  output | grep -qE 'result  won on frame [0-9]+ before; now dies on frame [0-9]+' || fail "no outcome"
}

test_edited_inputs_are_blamed_on_the_inputs() {
  suite
  sed -i 's/^5 -/6 -/' jump.replay
  exits 1 framelock verify jump.replay
  prints 'cause   the inputs changed'
}

test_the_second_player_is_named() {
  suite
  printf 'level room.level\ntuning friction\nplayers 2\n9 - | RIGHT\nexpect p2.x > 12\n' >two.replay
  exits 0 framelock bless two.replay
  exits 1 framelock verify two.replay --set friction.acceleration=0.5
  prints 'frame 1 of 9, player 2 (RIGHT, line 4)'
}

test_a_failed_expect_fails_verify_and_run() {
  suite
  echo 'expect x > 100' >>jump.replay
  exits 1 framelock verify jump.replay
  prints 'line 6: x > 100, but x is 12 after frame 26'
  exits 1 framelock run jump.replay
  complains 'jump.replay:6: expect x > 100'
}

test_verify_writes_nothing_and_warns_of_orphans() {
  suite
  mv jump.golden.csv old.golden.csv
  before=$(snapshot)
  exits 1 framelock verify .
  prints 'FAIL jump.replay: it has no golden'
  complains 'old.golden.csv is an orphaned golden'
  same "$(snapshot)" "$before"
}

test_columns_that_a_golden_lacks_are_listed() {
  suite
  grep -v '^#' jump.golden.csv | cut -d, -f4- | sed 's/^\([^,]*\),[^,]*/\1/' >fewer && mv fewer jump.golden.csv
  exits 0 framelock verify jump.replay
  prints 'not checked, as the golden lacks them: buttons, y'
}

test_replays_a_b_a_in_one_process_give_a_the_same_trace() {
  suite
  cp jump.replay x-jump.replay
  exits 0 framelock bless . --jobs 1
  cmp jump.golden.csv x-jump.golden.csv
  exits 0 framelock verify . --jobs 1
}

test_one_bad_file_hides_no_other_result() {
  suite
  tamper 2
  printf 'level room.level\ntuning friction\n1 JUMP\n' >bad.replay
  exits 2 framelock verify . absent.replay
  complains "bad.replay:3: unknown button 'JUMP'"
  complains 'absent.replay: cannot be read'
  prints 'FAIL jump.replay'
  prints '1 passed, 1 failed, 2 unreadable'
}

test_finding_no_replay_is_an_error() {
  exits 2 framelock verify .
  complains 'holds no .replay'
}

test_shards_split_the_suite_whether_counted_from_0_or_1() {
  suite
  cp walk.replay walk2.replay
  cp walk.golden.csv walk2.golden.csv
  for part in 0 1 2; do exits 0 framelock verify . --shard $part/2 --json $part.json; done
  same "$(jq -r '.replays[].path' 1.json 2.json | sort | xargs)" 'jump.replay walk.replay walk2.replay'
  cmp 0.json 2.json
  exits 0 framelock verify . --shard 9/9
  exits 2 framelock verify . --shard 3/2
}

test_an_override_that_does_nothing_is_pointed_out() {
  suite
  exits 0 framelock verify . --set momentum.gravity=1
  complains 'momentum.gravity did nothing'
}

run_tests
