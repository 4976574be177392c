#!/usr/bin/env bash
# What bless and verify must have checked before they accept a user's game.

source tests/tools/machines/games.sh

# printing HEADER ROW: a program that prints that row on every frame.
printing() { program "echo '$1'; while read -r _; do echo \"$2\"; done"; }

# The bytes of an endless loop, which is all of a ROM that a watch by address needs.
idle_rom() {
  printf '\xfe\xff\xff\xea' >idle.gba && truncate --size 1024 idle.gba
  printf '%s\n' 'rom = "idle.gba"' 'tick = "frame"' "$@" >game.toml
}

test_a_game_that_plays_differently_each_time_is_not_blessed() {
  # shellcheck disable=SC2016 # The program expands it.
  printing x '$(wc -l <runs)'
  sed -i '1i echo >>runs' game.sh
  replay a '3 -'
  exits 1 framelock bless .
  prints 'FAIL a.replay: a second play differs from the first: frame 1 of 3'
  output | grep -qE '^  x +1 +2$' || fail 'the two values are not shown'
  prints 'a clock'
  never_says 'framelock bless'
  same "$(find . -name '*.csv' -o -name '.framelock*')" ''
}

test_a_game_that_fails_only_the_second_time_is_not_blessed() {
  program 'mkdir once || exit 3; echo x; while read -r _; do echo 1; done'
  replay a '3 -'
  exits 1 framelock bless .
  prints 'a second play differs from the first'
  prints 'exited with code 3'
  same "$(goldens)" ''
}

test_linked_consoles_and_a_set_up_play_alike_through_a_snapshot() {
  printf '%s\n' "rom = \"$root/tests/tools/machines/rom/link.elf\"" 'setup = "menu.replay"' '[watch]' \
    'sum = "link.sum"' >game.toml
  printf '1 B\n3 -\n' >menu.replay
  printf '%s\n' 'game game.toml' 'players 2' '3 A | -' 'trace from here' '7 RIGHT | UP' \
    'wait frame == 9' '1 LEFT | -' '1 - | DOWN' '1 A | B' '1 UP | -' '1 B | LEFT' '9 R | L' |
    tee a.replay >b.replay
  exits 0 framelock bless . --jobs 1
  cmp a.golden.csv b.golden.csv
}

test_a_condition_on_an_unreadable_value_holds_only_if_it_asks_for_that() {
  printing x,status 1,-
  local condition
  for condition in 'status != dead' 'status == dead' 'status != -' 'status < 1' 'x == -'; do
    replay a '1 -' "expect $condition"
    exits 1 framelock bless .
  done
  replay a '1 -' 'expect status == - and x != - and buttons != A and buttons == -'
  exits 0 framelock bless .
}

test_a_new_column_fails_until_it_is_blessed_unless_the_golden_has_no_head() {
  printing x 1
  replay whole '2 -'
  replay partial '2 -'
  exits 0 framelock bless .
  sed -i '/^#/d' partial.golden.csv
  printing x,y 1,2
  exits 1 framelock verify .
  prints 'FAIL whole.replay: not checked, as the golden lacks them: y'
  prints 'Check them too: framelock bless whole.replay'
  prints '1 passed, 1 failed'
  exits 0 framelock bless .
  prints '1 blessed, 1 unchanged'
  exits 0 framelock verify .
  printing x,y 1,3
  exits 1 framelock verify whole.replay
}

test_a_mistake_that_replays_share_is_told_once() {
  mkdir deep
  replay a '1 -'
  replay b 'players 2' '1 - | -'
  printf 'game ../game.toml\n1 -\n' >deep/c.replay
  told_once() {
    exits 2 env GITHUB_ACTIONS=true framelock verify . --junit results.xml "${@:2}"
    same "$(grep -c "$1" "$streams/err") $(grep -c '^::error' "$streams/out")" '1 1'
    prints '3 unreadable'
    same "$(xmllint --xpath 'count(//error)' results.xml)" 3
    for command in bless repair; do
      exits 2 framelock $command . "${@:2}"
      same "$(grep -c "$1" "$streams/err")" 1
    done
  }
  told_once 'cannot be read'
  idle_rom '[watch]' 'x = "hero.x"'
  told_once game.toml:4
  echo 'core = "missing.so"' >game.toml
  told_once missing.so
  counter ''
  told_once 'step = 0.001 would become 0; give 0, or at least 0.00390625' --set game.step=0.001
  told_once 'decay = 1e-60 would become 0' --set game.decay=1e-60

  replay a '1 JUMP'
  replay b '1 JUMP'
  exits 2 framelock verify .
  same "$(grep -c 'unknown button' "$streams/err")" 2
}

run_tests
