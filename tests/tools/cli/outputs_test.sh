#!/usr/bin/env bash
# What an output may replace.

source tests/tools/cli/suite.sh

test_a_forgotten_file_name_costs_no_replay() {
  suite
  local before option
  before=$(snapshot)
  for option in --junit --json --report; do
    exits 2 framelock verify $option ./*.replay
    complains 'jump.replay: this would replace a .replay file'
    exits 2 framelock verify . $option walk.golden.csv
  done
  exits 2 framelock pack room.level -o tuning.toml
  exits 2 framelock solve room.level -o tuning.toml
  exits 2 framelock solve room.level --closest walk.golden.csv
  exits 2 framelock fuzz room.level --never 'x > 0' -o walk.golden.csv
  exits 2 framelock repair walk.replay -o walk.golden.csv
  same "$(snapshot)" "$before"
}

test_no_output_replaces_a_file_that_framelock_can_read() {
  suite
  cp "$runfiles"/tests/tools/maps/tiled/{embedded.json,marks.tsj} .
  mv marks.tsj tileset.json
  cp room.level level.txt
  for ending in srm SaveRAM sa2 gbmv check ldtk tx gba; do echo precious >"game.$ending"; done
  ln -s walk.replay link.out
  local before file
  before=$(snapshot)
  for file in game.* embedded.json tileset.json level.txt link.out; do
    exits 2 framelock verify jump.replay --json "$file"
    complains "$file: this would replace"
    exits 2 framelock pack meadow -o "$file"
  done
  same "$(snapshot)" "$before"
}

# Each writes a replay to the name that follows it.
replay_writers() {
  printf 'level room.level\ntuning runner\n10 -\nexpect x < 21\n' >late.replay
  cp "$runfiles/tests/frozen/v1/duel.match" .
  writers=('cut walk.replay --to 9 -o' 'solve room.level --time-limit 3000 -o'
    'repair late.replay --time-limit 3000 -o' 'fuzz room.level --never x>20 -o' 'import duel.match -o')
}

test_a_test_is_replaced_by_no_name_unless_that_is_forced() {
  suite
  replay_writers
  mkdir links
  printf 'level room.level\r\n1 MISTAKE\r\n Pinned # for good\r\n' >kept.replay
  ln kept.replay links/hard.replay
  ln -s ../jump.replay links/soft.replay
  ln -s soft.replay links/softer.replay
  ln -s .. links/up
  local before writer name
  before=$(snapshot)
  for writer in "${writers[@]}"; do
    for name in jump kept links/{hard,soft,softer,up/jump} missing/../jump "$PWD/jump"; do
      # shellcheck disable=SC2086
      exits 2 framelock $writer "$name.replay"
      complains "$name.replay: this would replace a test"
    done
  done
  same "$(snapshot)" "$before"
  before=$(cat jump.replay)
  exits 0 framelock cut walk.replay --to 9 -o jump.replay --force
  same "$(tail -n 1 jump.replay)" '9 RIGHT'
  same "$(cat jump.replay.~1~)" "$before"
}

test_any_other_replay_is_kept_as_a_numbered_backup() {
  suite
  replay_writers
  echo first >new.replay
  echo 'from cp' >new.replay.~9~
  local writer before number=9
  for writer in "${writers[@]}"; do
    before=$(cat new.replay)
    # shellcheck disable=SC2086
    framelock $writer new.replay 2>log || (($? == 1))
    ((++number))
    same "$(cat "new.replay.~$number~")" "$before"
    grep -qF "kept the earlier new.replay as new.replay.~$number~" log
  done
  same "$(cat new.replay.~9~)" 'from cp'
}

test_repair_rewrites_its_own_input_and_keeps_what_it_was() {
  suite
  replay_writers
  local before
  before=$(cat late.replay)
  cp walk.golden.csv late.golden.csv
  exits 0 framelock repair late.replay -o ./late.replay --time-limit 3000 --jobs 2
  same "$(grep '^[0-9]' late.replay)" '8 -'
  same "$(cat late.replay.~1~)" "$before"
}

test_not_even_force_replaces_what_the_command_reads() {
  suite
  own_core
  sed -i '1a setup = "title.replay"' game.toml
  echo '1 START' >title.replay
  printf 'game game.toml\nsetup none\n9 RIGHT\n' >own.replay
  ln title.replay twin.replay
  ln own.replay same.replay
  local before name
  before=$(snapshot)
  for name in own same title twin; do
    exits 2 framelock cut own.replay --force -o $name.replay
    complains "$name.replay: this command reads it"
  done
  same "$(snapshot)" "$before"
  exits 0 framelock pack room.level -o room.pack
  exits 2 framelock pack room.pack -o room.pack
  complains 'this command reads it'
}

test_a_result_replaces_only_one_of_its_own_kind() {
  suite
  git init --quiet
  commit
  local writers=('verify . --junit' 'verify . --json' 'verify . --report' 'review . --base HEAD --markdown'
    'pack meadow -o' 'feel friction --want jump_height=40 -o') writer name
  printf 'all:\n\tcc hop.c\n' >Makefile
  echo '{"name": "hop", "version": 1}' >package.json
  echo '<?xml version="1.0"?><project/>' >pom.xml
  echo '<!DOCTYPE html><title>framelock and me</title>' >index.html
  echo '# Hop' >README.md
  printf 'GIF89a\1\0\1\0\200\0\0\0\0\0\377\377\377' >hero.gif
  printf '[package]\nname = "hop"\n' >Cargo.toml
  local before
  before=$(snapshot)
  for writer in "${writers[@]}" 'solve room.level --force -o'; do
    for name in Makefile package.json pom.xml index.html README.md hero.gif Cargo.toml; do
      # shellcheck disable=SC2086
      exits 2 framelock $writer $name
      complains "$name: this would replace a"
    done
  done
  exits 2 framelock view jump.replay -o index.html
  exits 2 framelock view jump.replay -o hero.gif
  exits 2 framelock verify . --junit both --json ./both
  complains 'two results would be written there'
  same "$(snapshot)" "$before"

  for writer in "${writers[@]}"; do
    : >result
    # shellcheck disable=SC2086
    for _ in 1 2; do exits 0 framelock $writer result; done
    [[ -s result ]] || fail "$writer wrote nothing"
  done
  for name in a.gif a.html a.gif a.html; do exits 0 framelock view jump.replay -o $name; done
  framelock verify . --junit /dev/stdout --json /dev/stdout | grep -c '<testsuites\|"replays"' >count
  same "$(cat count)" 2
}

test_a_fitted_tuning_is_written_and_never_over_its_source() {
  suite
  exits 0 framelock feel tuning.toml --want jump_height=40
  output >printed
  exits 2 framelock feel tuning.toml --want jump_height=40 -o tuning.toml
  complains 'tuning.toml: this command reads it'
  exits 2 framelock feel tuning.toml -o new.toml
  complains 'it needs --want'
  echo 'model = "runner"' >new.toml
  exits 0 framelock feel tuning.toml --want jump_height=40 -o new.toml
  cmp printed new.toml
  same "$(cat tuning.toml new.toml.~1~)" $'model = "friction"\nmodel = "runner"'
}

run_tests
