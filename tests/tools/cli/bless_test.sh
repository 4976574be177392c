#!/usr/bin/env bash
source tests/tools/cli/suite.sh

test_one_bless_follows_a_retune_and_changes_no_replay() {
  suite
  replays=$(cat ./*.replay)
  printf 'gravity = 0.1\nacceleration = 0.1\n' >>tuning.toml
  exits 1 framelock verify .
  exits 0 framelock bless .
  prints '2 blessed, 0 unchanged'
  exits 0 framelock verify .
  same "$(cat ./*.replay)" "$replays"
  framelock run jump.replay | cmp - jump.golden.csv
}

test_a_passing_golden_is_not_touched_however_it_was_saved() {
  suite
  sed -i 's/$/\r/' jump.golden.csv
  sed -i -E '/^#/d; s/[^,]+/"&"/g; s/"24"/"24.00"/' walk.golden.csv
  before=$(snapshot)
  exits 0 framelock bless .
  prints '0 blessed, 2 unchanged'
  same "$(snapshot)" "$before"
}

test_a_retune_that_moves_nothing_renews_only_the_head() {
  suite
  sed -i 's/,24,/,24.0,/' walk.golden.csv
  rows=$(grep -v '^#' walk.golden.csv)
  echo 'jump_speed = 3' >>tuning.toml
  exits 0 framelock bless walk.replay
  grep -q 'jump_speed=3 ' walk.golden.csv || fail "the head is stale"
  same "$(grep -v '^#' walk.golden.csv)" "$rows"
}

test_a_failed_expect_or_a_bad_file_is_not_blessed() {
  suite
  printf '1 A\nexpect status == dead\n' >>jump.replay
  before=$(snapshot)
  exits 1 framelock bless .
  same "$(snapshot)" "$before"
  sed -i '1s/1$/2/' walk.golden.csv
  before=$(snapshot)
  exits 2 framelock bless .
  complains 'walk.golden.csv:1: this trace is version 2'
  same "$(snapshot)" "$before"
}

test_a_write_that_fails_keeps_the_old_golden() {
  suite
  echo '9000 LEFT' >>walk.replay
  before=$(snapshot)
  exits 2 bash -c 'trap "" XFSZ; ulimit -f 64; exec framelock bless walk.replay'
  complains 'walk.golden.csv: cannot be written'
  same "$(snapshot)" "$before"
}

test_review_blesses_only_what_is_accepted() {
  suite
  printf 'gravity = 0.1\nacceleration = 0.1\n' >>tuning.toml
  exits 1 framelock bless . --review </dev/null
  prints '0 blessed'
  exits 1 framelock bless . --review <<<$'what\nn\nY'
  prints 'gravity changed'
  exits 1 framelock verify jump.replay
  exits 0 framelock verify walk.replay
}

test_a_match_and_a_replay_share_a_golden_only_if_they_play_alike() {
  cp "$runfiles/tests/frozen/v1/duel.match" race.match
  exits 0 framelock import race.match -o race.replay
  prints 'with race.level, its own copy of the level'
  prints '--level and --tuning'
  exits 0 framelock bless .
  exits 0 framelock verify .
  echo '1 A | A' >>race.replay
  before=$(snapshot)
  for path in . race.replay; do
    exits 2 framelock bless $path
    complains 'race.replay: it plays differently from race.match, and both have the golden race.golden.csv'
  done
  same "$(snapshot)" "$before"
}

test_ctrl_c_leaves_nothing_behind() {
  suite
  echo '9000000 LEFT' >>walk.replay
  before=$(snapshot)
  # With job control, a job in the background does not ignore the signal.
  set -m
  framelock bless . &
  eventually compgen -G '.framelock-*' >/dev/null
  kill -INT $!
  exits 130 finish $!
  same "$(snapshot)" "$before"
}

test_what_a_killed_run_left_goes_with_the_next_but_not_what_a_running_one_has() {
  suite
  printf 'level room.level\ntuning tuning.toml\n9000000 LEFT\n' >long.replay
  framelock bless long.replay &
  local left
  left=$(eventually compgen -G '.framelock-*')
  kill -STOP $!
  exits 0 framelock bless walk.replay
  same "$(compgen -G '.framelock-*')" "$left"
  kill -KILL $!
  exits 137 finish $!
  exits 0 framelock bless walk.replay
  prints '0 blessed, 1 unchanged'
  exits 1 compgen -G '.framelock-*'
}

test_the_scratch_folder_of_a_killed_run_goes_with_the_next() {
  mkdir scratch
  export TMPDIR=$PWD/scratch
  printf 'program = ["sh", "game.sh"]\n' >game.toml
  printf 'game game.toml\n1 A\n' >a.replay
  # shellcheck disable=SC2016
  echo 'kill -KILL "$(cat pid)"' >game.sh
  exits 137 bash -c 'echo $$ >pid && exec framelock bless .'
  [[ -n $(ls -A scratch) ]] || fail "the run left nothing to clear"
  printf 'echo x\necho 1\n' >game.sh
  exits 0 framelock bless .
  same "$(ls -A scratch)" ''
}

run_tests
