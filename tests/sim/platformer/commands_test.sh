#!/usr/bin/env bash
# The platformer model through the commands, as a user meets it.
source tests/support/shell.sh
PATH=$PWD/tools/cli:$PATH
readonly replays=$PWD/replays core=$PWD/sim/platformer/libplatformer.so tick_for_gba=$PWD/$1

write_fair() {
  printf '%s\n' '................' '.1.o.C./\..e..SG' '################' 'platform 2 at 3 -2 to 9 -3' >fair.level
  printf '%s\n' 'level fair.level' 'tuning platformer' '30 RIGHT' '14 RIGHT+A' '9 UP+B' '40 LEFT' >fair.replay
}

test_the_consoles_tick_has_no_variable_and_calls_no_division() {
  arm-none-eabi-nm --demangle "$tick_for_gba" >symbols
  grep -q ' T framelock::platformer::tick' symbols
  same "$(grep ' [BbDdCcU] ' symbols | grep -vE ' U mem(set|cpy)$')" ''
}

test_a_trace_has_the_actors_and_coins() {
  write_fair
  exits 0 framelock bless fair.replay
  grep -q 'coins,deaths,won_frame,enemy1_x,enemy1_y,enemy1_state,platform1_x,platform1_y,platform1_travel,coins_taken1$' fair.golden.csv
  exits 1 framelock verify . --set platformer.walker_speed=25
  prints enemy1_x
  prints 'walker_speed changed from 24 to 25'
  sed -i 's/to 9 -3/to 9 -4/' fair.level
  exits 1 framelock verify .
  prints level
}

test_another_model_refuses_the_level_by_name() {
  write_fair
  exits 2 framelock pack fair.level --tuning modern -o fair.pack
  complains platformer
}

test_a_cut_is_made_of_set_lines() {
  write_fair
  exits 0 framelock cut fair.replay --from 47 --to 70 -o part.replay
  grep -q '^set platform1_travel' part.replay
  same "$(framelock run part.replay | tail -n 24 | cut -d, -f2-)" \
    "$(framelock run fair.replay | grep -A 23 '^47,' | cut -d, -f2-)"
}

test_set_lines_are_checked() {
  write_fair
  for line in 'x = 60' 'vx = 11' 'checkpoint = 2' 'enemy1_x = 900' 'platform1_y = 0' 'coins_taken1 = 2'; do
    printf 'level fair.level\ntuning platformer\nset %s\n1 -\n' "$line" >bad.replay
    exits 2 framelock run bad.replay
    complains "the 'set' lines leave"
  done
}

test_it_plays_the_same_as_a_core_of_a_users_own() {
  echo "core = \"$core\"" >game.toml
  sed "s|^tuning .*|game game.toml|; s|^level \.\.|level $replays|" "$replays/runs/ferry.replay" >ferry.replay
  same "$(framelock run ferry.replay 2>/dev/null | grep -v '^#')" \
    "$(grep -v '^#' "$replays/runs/ferry.golden.csv" | cut -d, -f1-26)"
}

test_a_pack_serves_as_a_level() {
  write_fair
  exits 0 framelock pack fair.level --tuning platformer -o fair.pack
  sed 's/fair.level/fair.pack/' fair.replay >packed.replay
  same "$(framelock run packed.replay)" "$(framelock run fair.replay)"
}

test_feel_measures_only_the_moves_that_there_are() {
  exits 0 framelock feel platformer --json
  prints '"jump_height": 26.75'
  prints '"dash_distance": 36'
  prints '"wall_jump_height": 26.75'
  same "$(framelock feel modern --json | grep -c 'dash\|wall')" 0
  same "$(framelock feel platformer --set platformer.dashes=0 | grep -c '^dash_distance')" 0
}

is_solved() {
  exits 0 framelock solve "$@" --tuning platformer --time-limit 3000 -o route.replay
  exits 0 framelock run route.replay
}

test_solve_waits_for_a_platform() {
  printf '%s\n' '^..............................^' '^1............................G^' \
    '###^^^^^^^^^^^^^^^^^^^^^^^^^^###' 'platform 2 at 26 1 to 4 1' >wait.level
  is_solved wait.level --set platformer.dashes=0 --set platformer.wall_jump_speed=0
  (($(framelock run route.replay | tail -n 1 | cut -d, -f1) > 300))
}

# The roof is too low for a stomp, so the only way to the shaft is behind the walker, once it turns.
test_solve_times_its_way_past_a_walker() {
  printf '%s\n' '############G######' '############.######' '...................' '..........e........' \
    '.1..###############' '###################' >follow.level
  is_solved follow.level --set platformer.body_height=14
  (($(framelock run route.replay | tail -n 1 | cut -d, -f1) > 250))
}

test_solve_gathers_coins() {
  printf '%s\n' 'o.......' '........' '........' '....1..o' '########' >coins.level
  is_solved coins.level --goal 'coins == 2'
}

test_every_shipped_level_is_solved() {
  for level in downs chimney ferry; do is_solved "$level"; done
}

run_tests
