#!/usr/bin/env bash
# A core that breaks the contract is named, and takes nothing else down with it.
# shellcheck disable=SC2119 # The counter needs no edit.
source tests/tools/machines/games.sh

blessed_counter() {
  counter
  bystander
  replay a '2 RIGHT' '1 B'
  exits 0 framelock bless .
}

test_a_file_that_is_no_core_is_an_error() {
  blessed_counter
  cp libcounter.so whole.so
  rm libcounter.so
  spoils_nothing 2 'game.toml:1: ' 'libcounter.so: there is no such library'
  echo text >libcounter.so
  spoils_nothing 2 'libcounter.so: this is no shared library'
  head -c 3000 whole.so >libcounter.so
  spoils_nothing 2 'libcounter.so: the library is cut short'
}

test_a_bad_description_is_an_error() {
  blessed_counter
  local edit message
  while IFS='|' read -r edit message; do
    build_counter "$edit" -w
    spoils_nothing 2 'libcounter.so: ' "$message"
  done <<'CASES'
s/Core framelock_core/Core other/|does not define framelock_core
s/= FRAMELOCK_CORE_VERSION/= 3/|core is version 3
s/= sizeof(State)/= 20/|the field 'half_life' is outside the state
s/= sizeof(State)/= 1048577/|the limit is 1048576
s/= sizeof(Tuning)/= 2/|the key 'mishap' is outside the tuning
s/"clock"/"X"/|two columns are named 'X'
s/"clock"/"frame"/|every trace has a column 'frame'
s/"decay"/"step"/|two keys are named 'step'
s/"clock"/(char*)8/|cannot be read
s/back=8/back = 8/|with no blanks
s/back=8/idle/|the name 'idle' twice
s/float half_life/double half_life/|the field 'half_life' has 8 bytes
s/= FRAMELOCK_COUNT(fields)/= 4097/|it has 4097 fields
s/.tick = tick,//|needs start, tick
s/if (how == ABORT) abort()/void missing(void); if (how == ABORT) missing()/|undefined symbol: missing
$a __attribute__((constructor)) static void early(void) { abort(); }|cannot be loaded: it crashed
$a __attribute__((constructor)) static void early(void) { exit(0); }|cannot be loaded: it called exit
CASES
}

test_a_core_in_cpp_may_catch_what_it_throws_and_fails_if_it_does_not() {
  cat >core.cc <<'CODE'
#include <sstream>
#include <vector>
#include "framelock_core.h"
struct State { int x; };
static void tick(void* state, const FramelockRules*, const FramelockInput* input) {
  try { std::stoi("no"); } catch (const std::exception&) {
    std::istringstream("42") >> static_cast<State*>(state)->x;
  }
  if (input->pressed[0] & FRAMELOCK_B) std::vector<int>().at(1) = 0;
}
static const FramelockField fields[] = {FRAMELOCK_FIELD("x", State, x, 1)};
const FramelockCore framelock_core = {
    FRAMELOCK_CORE_VERSION, sizeof(State), [](void*, const FramelockRules*) {}, tick, fields, 1};
CODE
  c++ -shared -fPIC -I"$root/sim/core" -o core.so core.cc
  echo 'core = "core.so"' >game.toml
  replay a '1 A' '1 B'
  exits 1 framelock run a.replay
  prints '1,1,A,42'
  says 'threw an exception'
}

test_more_players_than_seats_is_an_error() {
  counter
  replay a 'players 3' '1 A | A | A'
  exits 2 framelock run a.replay
  complains "the field 'x' has room for 2 players, not 3"
}

test_a_crash_fails_its_replay_by_name_and_frame() {
  blessed_counter
  local mishap message
  while read -r mishap message; do
    printf 'core = "libcounter.so"\n[keys]\nmishap = %s\n' "$mishap" >game.toml
    spoils_nothing 1 'FAIL a.replay' 'frame 3' "libcounter.so $message in tick"
  done <<'CASES'
1 crashed (segmentation fault)
3 crashed (aborted)
4 called exit
5 crashed (segmentation fault)
6 reached outside its state
CASES
}

test_a_crash_gives_an_address_that_leads_to_its_function() {
  counter
  replay a 'key mishap = 1' '1 B'
  exits 1 framelock verify .
  exits 0 addr2line -f -e libcounter.so "$(output | grep -o -m 1 '0x[0-9a-f]*')"
  prints misbehave
}

test_a_hang_fails_its_replay_and_the_same_core_plays_the_next() {
  blessed_counter
  replay z '2 RIGHT'
  exits 0 framelock bless .
  exits 1 framelock verify . --jobs 1 --set game.mishap=2 --json results.json
  says 'frame 3'
  says 'libcounter.so hung'
  same "$(jq -c '[.replays[].result]' results.json)" '["failed","passed","passed"]'
}

test_fuzz_keeps_the_inputs_of_a_crash() {
  counter
  exits 1 framelock fuzz game.toml --frames 5000 --set game.mishap=1 -o found.replay
  exits 1 framelock run found.replay
  complains 'frame 1: '
  complains crashed
}

run_tests
