#!/usr/bin/env bash
# A core that keeps its side of the contract.
source tests/tools/machines/games.sh

test_the_header_is_c99_and_cpp_for_the_host_and_for_arm7tdmi() {
  local strict=(-pedantic -Wall -Wextra -Werror -I"$root/sim/core" -c -o core.o)
  exits 0 framelock init . --core
  cmp framelock_core.h "$root/sim/core/framelock_core.h"
  cc -std=c99 "${strict[@]}" hop.c
  clang -std=c99 "${strict[@]}" hop.c
  arm-none-eabi-gcc -std=c99 -mcpu=arm7tdmi -mthumb -ffreestanding "${strict[@]}" hop.c
  cat >core.cc <<'CODE'
#include "framelock_core.h"
enum class Mode : unsigned char { off, on };
struct State { bool flag; Mode mode; short count; float real; };
static int first = [] { volatile int seven = 7; return seven; }();
static const FramelockField fields[] = {
    FRAMELOCK_FIELD("flag", State, flag, 1), FRAMELOCK_ENUM("mode", State, mode, "off on"),
    FRAMELOCK_FIELD("count", State, count, 1), FRAMELOCK_FIELD("real", State, real, 1)};
const FramelockCore framelock_core = {
    FRAMELOCK_CORE_VERSION, sizeof(State), [](void*, const FramelockRules*) {},
    [](void* state, const FramelockRules*, const FramelockInput*) {
      *static_cast<State*>(state) = {true, Mode::on, static_cast<short>(-first), 0.1F};
    },
    fields, FRAMELOCK_COUNT(fields)};
CODE
  c++ -std=c++11 -pedantic -Wall -Werror -fvisibility=hidden -shared -fPIC -o core.so core.cc
  echo 'core = "core.so"' >game.toml
  replay a '1 -'
  exits 0 framelock run a.replay
  same "$(output | tail -n 1)" 1,1,-,1,on,-7,0.1
}

test_a_trace_has_the_common_columns_and_then_the_cores_in_order() {
  counter
  replay a 'players 2' '2 RIGHT+A | LEFT' '1 UP | -'
  exits 0 framelock run a.replay
  same "$(output | grep -v '^#')" 'frame,player,buttons,x,speed,mode,presses,clock,half_life,solids,objects
1,1,RIGHT+A,1.5,1.5,ahead,1,1,0.5,0,0
1,2,LEFT,-1.5,-1.5,back,0,1,0.5,0,0
2,1,RIGHT+A,3,1.5,ahead,1,2,0.25,0,0
2,2,LEFT,-3,-1.5,back,0,2,0.25,0,0
3,1,UP,3.00002,0,idle,1,3,0.125,0,0
3,2,-,-3,0,idle,0,3,0.125,0,0'
}

test_the_smallest_step_of_a_fraction_or_a_float_fails_a_golden() {
  counter
  replay a '1 RIGHT'
  exits 0 framelock bless .
  exits 1 framelock verify . --set game.decay=0.50000006
  prints 0.50000006
  build_counter 's/!!(input->held\[i\] & FRAMELOCK_UP)/1/'
  exits 1 framelock verify .
  prints 1.50002
}

test_a_level_arrives_as_tiles_and_starts() {
  counter
  printf '.1.2.\n##-##\n' >room.level
  replay a 'level room.level' 'players 2' '1 - | -'
  exits 0 framelock run a.replay
  same "$(column x) $(column solids) $(column objects)" '12 28 4 4 2 2'
  replay a 'level room.level' 'start 5 8' '1 -'
  exits 0 framelock run a.replay
  same "$(column x)" 5
}

test_a_key_comes_from_set_the_replay_the_game_file_or_the_core_in_that_order() {
  counter
  speed() { exits 0 framelock run a.replay "$@" && column speed; }
  replay a '1 RIGHT'
  same "$(speed)" 1.5
  printf '[keys]\nstep = 2\n' >>game.toml
  same "$(speed)" 2
  replay a 'key step = 3' '1 RIGHT'
  same "$(speed)" 3
  same "$(speed --set game.step=0.25)" 0.25
  same "$(speed --set game.step=true)" 1
  exits 2 framelock run a.replay --set game.step=5
  complains 'step must be from 0 to 4'
  exits 2 framelock run a.replay --set game.stop=1
  complains "did you mean 'step'?"
  replay a 'key stop = 3' '1 RIGHT'
  exits 2 framelock run a.replay
  complains "a.replay:2: unknown key 'stop'"
}

test_a_failure_says_whether_a_key_or_the_code_changed() {
  counter
  replay a '2 RIGHT'
  exits 0 framelock bless .
  grep -qx '# keys step=1.5 mishap=0 decay=0.5' a.golden.csv
  grep -qx '# code fnv1a:[0-9a-f]*' a.golden.csv
  exits 1 framelock verify . --set game.step=2
  prints 'step changed from 1.5 to 2'
  never_says code
  build_counter 's/seat->speed \* 256/seat->speed * 128/'
  exits 1 framelock verify .
  prints 'the code changed'
}

test_a_rebuild_that_moves_no_row_rewrites_no_golden() {
  counter
  replay a '2 RIGHT'
  exits 0 framelock bless .
  local before
  before=$(goldens)
  cp libcounter.so first.so
  build_counter '' -O2
  exits 1 cmp first.so libcounter.so
  exits 0 framelock verify .
  exits 0 framelock bless .
  same "$(goldens)" "$before"
}

test_a_new_field_and_a_lost_one_both_fail() {
  counter '/"presses"/d'
  replay a '2 RIGHT'
  exits 0 framelock bless .
  build_counter
  exits 1 framelock verify .
  says presses
  build_counter '/"clock"/d'
  exits 1 framelock verify .
  prints 'no longer has: clock'
}

test_bytes_that_change_under_no_field_draw_a_warning() {
  counter
  replay a 'key mishap = 8' '2 RIGHT'
  exits 0 framelock bless .
  exits 0 framelock verify .
  never_says 'no field'
  replay a 'key mishap = 8' '2 B'
  exits 0 framelock bless .
  exits 0 framelock verify .
  says 'libcounter.so: byte 28 of the state changes, and no field covers it'
}

test_a_global_never_carries_from_one_replay_to_the_next() {
  counter
  printf '[keys]\nmishap = 9\n' >>game.toml
  for name in a b c d; do replay $name '3 B'; done
  exits 0 framelock bless . --jobs 1
  cmp a.golden.csv d.golden.csv
  exits 0 framelock verify . --jobs 4
}

test_what_a_core_prints_stays_out_of_its_trace() {
  counter
  replay a 'key mishap = 7' '1 B'
  exits 0 framelock run a.replay
  complains 'hello from the core'
  same "$(column clock)" 1
}

run_tests
