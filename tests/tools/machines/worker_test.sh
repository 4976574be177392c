#!/usr/bin/env bash
# Each replay of a core has a process of its own, whose globals are in its snapshots.
source tests/tools/machines/games.sh

# core TOP TICK [CC_ARG...]: a core with the fields x and y. TICK has them as s->x and s->y, and
# the first player's buttons as `held`.
core() {
  cat >core.c <<CODE
#define _GNU_SOURCE 1
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
#include "framelock_core.h"
typedef struct { int x, y; } State;
$1
static void start(void* state, const FramelockRules* rules) {}
static void tick(void* state, const FramelockRules* rules, const FramelockInput* input) {
  State* s = (State*)state;
  const int held = input->held[0];
  $2
}
static const FramelockField fields[] = {
    FRAMELOCK_FIELD("x", State, x, 1), FRAMELOCK_FIELD("y", State, y, 1)};
const FramelockCore framelock_core = {FRAMELOCK_CORE_VERSION, sizeof(State), start, tick, fields, 2,
                                      0, 0, 0, 0, FRAMELOCK_LEFT | FRAMELOCK_RIGHT};
CODE
  "${compiler:-cc}" -w -g -shared -fPIC -I"$root/sim/core" -o core.so core.c "${@:3}"
  echo 'core = "core.so"' >game.toml
}

results() { jq -r '[.replays[].result] | join(" ")' results.json; }

test_nothing_carries_from_one_replay_to_another() {
  local top tick wanted name
  for name in a b c d; do replay $name '3 RIGHT'; done
  while IFS='|' read -r top tick wanted; do
    compiler=c++ core "$top" "$tick" -std=c++17
    rm -f ./*.csv
    exits 0 framelock bless . --jobs 1
    cmp a.golden.csv d.golden.csv
    same "$(tail -n 1 d.golden.csv)" "3,1,RIGHT,$wanted,0"
    exits 0 framelock verify . --jobs 3
  done <<'CASES'
|s->x = rand();|1681692777
thread_local int count;|s->x = ++count;|3
inline int count;|s->x = ++count;|3
int* count = new int;|s->x = *count = s->x ? *count + 1 : 1;|3
|s->x += !getenv("SEEN"); setenv("SEEN", "", 1);|1
CASES
}

test_any_way_of_dying_fails_that_replay_and_no_other() {
  replay a '2 RIGHT'
  replay b '2 RIGHT' '1 B'
  replay c '2 RIGHT'
  core '' ''
  exits 0 framelock bless .
  local death message
  while IFS='|' read -r death message; do
    core 'static int is_doomed; __attribute__((destructor)) static void end(void) { if (is_doomed) abort(); }' \
      "if (held & FRAMELOCK_B) { $death; }"
    exits 1 framelock verify . --jobs 1 --json results.json
    same "$(results)" 'passed failed passed'
    says 'frame 3'
    says "core.so $message"
  done <<'CASES'
_Exit(0)|called exit in tick
quick_exit(0)|called exit in tick
syscall(SYS_exit_group, 0)|called exit in tick
pthread_exit(0)|
execl("/bin/true", "true", NULL)|called exit in tick
raise(SIGKILL)|crashed (killed) in tick
kill(0, SIGTERM)|crashed (terminated) in tick
fork()|called fork in tick
is_doomed = 1|crashed (aborted) as it was unloaded
((char*)state)[sizeof(State)] = 0|reached outside its state in tick
((char*)state)[-1] = 0|reached outside its state in tick
((char*)state)[-1000] = 0|reached outside its state as it was unloaded
*(char*)rules->tuning = 1|crashed (segmentation fault) in tick
CASES
}

test_a_search_finds_a_route_through_globals_thread_locals_and_rand() {
  local top tick
  while IFS='|' read -r top tick; do
    core "$top" "$tick"
    rm -f route.*
    exits 0 framelock solve game.toml --goal 'x > 100' -o route.replay
    exits 0 framelock bless route.replay
    exits 0 framelock fuzz game.toml --frames 2000
  done <<'CASES'
static int x;|s->x = x += (held == FRAMELOCK_RIGHT) - (held == FRAMELOCK_LEFT);
static __thread int x;|s->x = x += held == FRAMELOCK_RIGHT;
static int all[4], *x = &all[2];|s->x = *x += held == FRAMELOCK_RIGHT;
|if (held == FRAMELOCK_RIGHT) s->x += rand() % 3;
CASES
}

test_only_a_core_whose_snapshots_are_whole_has_a_goal_called_impossible() {
  core 'static int x;' 's->x = x = held == FRAMELOCK_RIGHT;'
  exits 1 framelock solve game.toml --goal 'x > 100'
  says impossible
  core 'static int* x; __attribute__((constructor)) static void make(void) { x = calloc(1, 4); }' \
    's->x = ++*x == -1 ? 200 : 0;'
  exits 1 framelock solve game.toml --goal 'x > 100'
  never_says impossible
}

test_fuzz_finds_state_that_is_kept_on_the_heap() {
  core 'static int* x; __attribute__((constructor)) static void make(void) { x = calloc(1, 4); }' \
    's->x = ++*x;'
  exits 1 framelock fuzz game.toml --frames 2000
  prints 'kept outside the'
}

test_frames_are_never_played_past_a_wait_or_a_set() {
  core 'static int* x; __attribute__((constructor)) static void make(void) { x = calloc(1, 4); }' \
    's->x = *x += 1 + s->y;'
  replay a '1 A' 'wait x == 3' '1 A' 'set y = 10' '2 A'
  exits 0 framelock run a.replay
  same "$(column x)" '1 2 3 4 15 26'
}

test_a_global_is_a_column() {
  cat >core.c <<'CODE'
#include "framelock_core.h"
static struct { short x; float y; } hero;
static char room[100000];
static volatile unsigned char status;
static const int fixed = 1;
static void start(void* state, const FramelockRules* rules) { hero.x = -24; }
static void tick(void* state, const FramelockRules* rules, const FramelockInput* input) {
  if (input->held[0] & FRAMELOCK_RIGHT) room[50000] = hero.x += 8;
  hero.y = 0.5F;
  status = hero.x > 64;
}
static const FramelockField fields[] = {
    FRAMELOCK_GLOBAL("x", hero.x, 16), FRAMELOCK_GLOBAL("y", hero.y, 1),
    FRAMELOCK_GLOBAL("tile", room[50000], 1), FRAMELOCK_GLOBAL_ENUM("status", status, "playing won")};
const FramelockCore framelock_core = {FRAMELOCK_CORE_VERSION, 0, start, tick, fields, 4};
CODE
  echo 'core = "core.so"' >game.toml
  replay a '1 RIGHT' 'set x = 4' '1 RIGHT'
  local compiler
  for compiler in 'cc -std=c99' 'clang -std=c99' 'c++ -std=c++11'; do
    $compiler -O2 -pedantic -Werror -shared -fPIC -I"$root/sim/core" -o core.so core.c
    exits 0 framelock run a.replay
    same "$(output | tail -n 2)" $'1,1,RIGHT,-1,0.5,-16,playing\n2,1,RIGHT,4.5,0.5,72,won'
  done
  exits 0 framelock solve game.toml -o route.replay
  exits 0 framelock bless route.replay
  sed -i 's/room\[50000\], 1/fixed, 1/' core.c
  cc -shared -fPIC -I"$root/sim/core" -o core.so core.c
  exits 2 framelock run a.replay
  complains "the field 'tile' is not one of the library's own variables"
}

test_a_sanitizer_fails_the_replay_in_which_it_finds_a_fault() {
  replay a '2 RIGHT'
  replay b '1 B'
  core '' ''
  exits 0 framelock bless .
  local compiler
  for compiler in cc clang; do
    core 'static int few[2];' 'few[held & FRAMELOCK_B] = 1;' -fsanitize=address
    exits 1 framelock verify . --json results.json
    same "$(results)" 'passed failed'
    complains global-buffer-overflow
  done
  compiler=cc core '' '' -Wl,--no-as-needed -lasan
  exits 0 framelock verify .
  compiler=cc core '' 's->x = 0 << 16 * (held & FRAMELOCK_B) + s->y;' -fsanitize=undefined
  exits 1 framelock verify . --json results.json
  same "$(results)" 'passed failed'
}

test_coverage_counts_each_frame_of_each_replay_once() {
  core '' 'if (held & FRAMELOCK_RIGHT)
    ++s->x;' --coverage
  replay a '5 RIGHT' '9 -'
  replay b '2 RIGHT'
  exits 0 framelock bless .
  rm ./*.gcda
  exits 0 framelock verify .
  exits 0 gcov --stdout ./*.gcda
  output | grep -qE '^ +7: +[0-9]+: +\+\+s->x;$' || fail 'the line is not counted seven times'
}

test_a_core_finds_the_maths_library_and_a_library_beside_it() {
  echo 'int answer(void) { return 42; }' | cc -shared -fPIC -x c -o libanswer.so -
  # shellcheck disable=SC2016 # The loader expands it.
  core 'int answer(void); double cbrt(double);' 's->x = answer(); s->y = cbrt(s->x - 14);' \
    -L. -lanswer '-Wl,-rpath,$ORIGIN'
  mkdir elsewhere
  replay a '1 -'
  cd elsewhere
  exits 0 framelock run ../a.replay
  prints 1,1,-,42,3
}

run_tests
