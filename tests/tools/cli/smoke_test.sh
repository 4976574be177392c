#!/usr/bin/env bash
# A short run of each program and each kind of game. The sanitizers run this in place of the other
# tests of whole programs.

source tests/net/serving.sh

readonly gba=$PWD/tools/cli/gba/framelock-gba walker=$PWD/tests/tools/machines/rom/walker-O2.elf

test_a_retune_fails_and_is_reported_reviewed_and_blessed() {
  exits 0 "$framelock" init .
  git init --quiet && git add . && git -c user.name=test -c user.email=test@example.org commit --quiet -m first
  exits 0 "$framelock" verify .
  sed -i 's/^model = .*/model = "runner"/; /^[a-z_]* = [0-9]/d' tuning.toml
  exits 1 "$framelock" verify . --report report.html --junit junit.xml --json results.json
  prints "golden"
  exits 0 "$framelock" review . --base HEAD
  prints "runner"
}

test_a_core_is_verified_measured_and_searched() {
  exits 0 "$framelock" init . --core
  make --silent
  exits 0 "$framelock" verify jump.replay gap.replay
  exits 0 "$framelock" feel game.toml
  prints "jump_height"
  exits 1 "$framelock" verify gap.replay --set game.gravity=0.5
}

test_a_program_is_verified() {
  exits 0 "$framelock" init . --program
  exits 0 "$framelock" verify .
}

test_a_rom_is_listed_blessed_and_verified() {
  printf 'rom = "%s"\n[watch]\nx = "hero.pos.x"\n' "$walker" >game.toml
  printf 'game game.toml\n5 -\n1 START\n20 RIGHT\n' >walk.replay
  exits 0 "$framelock" watches game.toml --moved walk.replay
  prints "hero.pos.x"
  exits 0 "$framelock" bless walk.replay
  exits 0 "$framelock" verify walk.replay
}

test_two_players_meet_on_a_server_and_the_rom_agrees_with_their_match() {
  printf '........\n........\n.1.2...G\n########\n' >a.level
  printf 'level a.level\ntuning momentum\nplayers 2\n30 RIGHT | A\n' >a.replay
  serve
  launch host "$gba" host "$address" --inputs a.replay --record played.replay
  exits 0 "$gba" join "$address" "$(await host '^room ')" --inputs a.replay
  ends host 0
  stop_server
  exits 0 "$gba" verify matches played.replay
  prints "agree on every byte of 60 frames"
}

run_tests
