#!/usr/bin/env bash
source tests/tools/machines/games.sh

# A core with a state of a megabyte, in which each frame can reach a new tile.
large_core() {
  cat >large.c <<'C'
#include "framelock_core.h"
typedef struct { int32_t x, y; char rest[1000000]; } State;
static void start(void* state, const FramelockRules* rules) {}
static void tick(void* bytes, const FramelockRules* rules, const FramelockInput* input) {
  State* state = bytes;
  state->x += input->held[0] & FRAMELOCK_RIGHT ? 8 : 0;
  state->y += input->held[0] & 0x30F;
}
static const FramelockField fields[] = {FRAMELOCK_FIELD("x", State, x, 1), FRAMELOCK_FIELD("y", State, y, 1)};
const FramelockCore framelock_core = {.version = FRAMELOCK_CORE_VERSION, .state_size = sizeof(State),
    .start = start, .tick = tick, .fields = fields, .field_count = 2, .buttons = 0x3FF};
C
  cc -O1 -shared -fPIC -I"$root/sim/core" -o liblarge.so large.c
  echo 'core = "liblarge.so"' >game.toml
}

# within MEGABYTES CODE ARG...: the largest process stays so small.
within() {
  exits "$2" python3 -c 'import resource, subprocess, sys
code = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024, file=open("used", "w"))
sys.exit(code)' framelock "${@:3}" --jobs 16
  (($(<used) <= $1)) || fail "$3 used $(<used) MB"
}

test_fuzz_keeps_to_its_limit() {
  large_core
  within 100 0 fuzz game.toml --frames 3000 --memory-limit 100
}

test_solve_keeps_to_its_limit() {
  large_core
  within 100 1 solve game.toml --goal 'x < 0' --memory-limit 100 --time-limit 600
  prints 'reached its --memory-limit'
}

test_repair_keeps_to_its_limit() {
  large_core
  replay far '3 RIGHT' '3 A' '3 RIGHT+B' 'expect x == 120'
  within 100 0 repair far.replay --memory-limit 100 --time-limit 600
}

test_a_check_keeps_to_its_limit() {
  large_core
  printf 'game game.toml\nbudget 12000\nnever x < 0\n' >a.check
  within 256 0 verify a.check
}

test_a_limit_that_is_too_small_for_the_state_is_refused() {
  large_core
  exits 2 framelock fuzz game.toml --memory-limit 32
  complains 'raise --memory-limit'
}

run_tests
