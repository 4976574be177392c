#!/usr/bin/env bash
# `framelock import` as it is typed.

source tests/support/shell.sh
framelock=$PWD/tools/cli/framelock
old=$PWD/tests/tools/verify/import/version1

test_a_save_of_version_1_gives_the_replay_that_was_played() {
  exits 0 "$framelock" import "$old/hop.sav" --level "$old/hop.level" -o hop.replay
  prints "110 frames"
  exits 0 "$framelock" run hop.replay
  same "$(output)" "$("$framelock" run "$old/hop.replay")"
  exits 0 "$framelock" bless hop.replay
}

test_a_refusal_names_the_file_and_leaves_the_output_alone() {
  echo precious >x.replay
  exits 2 "$framelock" import "$old/hop.sav" --level meadow -o x.replay
  complains "hop.sav: wrong level"
  exits 2 "$framelock" import "$old/hop.sav" --level "$old/hop.level" --skip 3 -o x.replay
  complains "--skip is for movies"
  exits 2 "$framelock" import missing.vbm --level meadow -o x.replay
  complains "missing.vbm"
  exits 2 "$framelock" import "$old/hop.level" -o x.replay
  complains "can be imported"
  same "$(<x.replay)" precious
}

test_the_output_cannot_be_the_input() {
  cp "$old/hop.sav" .
  exits 2 "$framelock" import hop.sav --level "$old/hop.level" -o hop.sav
  cmp hop.sav "$old/hop.sav"
}

test_a_movie_that_zip_packed_is_read() {
  printf 'Platform GBA\r\n' >Header.txt
  printf '[Input]\r\nLogKey:#Left|Right|A|\r\n|L..|\r\n|.RA|\r\n|.RA|\r\n[/Input]\r\n' >"Input Log.txt"
  zip --quiet movie.bk2 Header.txt "Input Log.txt"
  exits 0 "$framelock" import movie.bk2 --level meadow --skip 1 --set friction.gravity=0.5 -o m.replay
  same "$(tail -n 2 m.replay)" $'\n2 RIGHT+A'
  exits 0 grep "gravity = 0.5" m.toml
}

run_tests
