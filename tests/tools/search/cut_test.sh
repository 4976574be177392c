#!/usr/bin/env bash
# `cut` on a ROM, whose columns may be the members of a struct.
source tests/tools/machines/rom/tiny_games.sh

test_only_expects_on_the_replays_own_count_of_frames_are_dropped() {
  source_of_game '
volatile struct { int frame, x; } pet;
int main(void) { for (;;) { vsync(); if (keys() & A) ++pet.frame; } }'
  build_game
  game_file '[watch]' 'pet = "pet"'
  replay long 'players 2' '5 - | -' '3 A | -' 'expect pet.frame == 3' 'expect p2.pet.frame == 0' \
    'expect frame == 8' 'expect P2.frame == 8'
  exits 0 framelock cut long.replay --from 6 -o cut.replay
  same "$(grep ^expect cut.replay)" $'expect pet.frame == 3\nexpect p2.pet.frame == 0'
  exits 0 framelock bless cut.replay
}

run_tests
