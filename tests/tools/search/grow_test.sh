#!/usr/bin/env bash
# coverage --grow turns lines that no replay runs into replays that pass.
source tests/tools/machines/rom/tiny_games.sh

# corridor [STATEMENT [GAME_FILE_LINE...]]: each function is run by one thing that a player may do.
# The chest lies 1,000 frames from the start, and far from the end of the only replay.
corridor() {
  source_of_game '
int x, events;
#define EVENT(name) __attribute__((noipa)) static void name(void) { ++events; }
EVENT(jump)
EVENT(open_chest)
EVENT(pause_game)
EVENT(press_both_ways)
int main(void) {
  for (;;) {
    wait_for_vertical_blank();
    int now = keys();
    x += !!(now & RIGHT) - !!(now & LEFT);
    if (now & A) jump();
    if ((now & B) && x > 950 && x < 1050) open_chest();
    if (now & L) pause_game();
    if ((now & LEFT) && (now & RIGHT)) press_both_ways();
    '"${1:-}"'
  }
}'
  sed -i 's/^  for (;;) {/  enable_interrupts(1);\n&/' game.c
  build_game -O0
  game_file 'buttons = "LEFT+RIGHT+A+B"' "${@:2}" '[watch]' 'x = "x"' 'events = "events"'
  replay walk '2000 RIGHT' 'expect x == 2000'
  exits 0 framelock bless .
}

grow() { exits 0 framelock coverage "$@" --frames 12000; }
line_of() { grep -n "$1" game.c | head -n 1 | cut -d: -f1; }
last_events() { tail -n 1 "$1" | cut -d, -f5; }

test_new_lines_become_short_replays_that_pass_and_are_named_for_them() {
  corridor
  grow . --grow grown --lcov after.info
  same "$(echo grown/*.replay)" 'grown/jump.replay grown/open_chest.replay'
  grep -qx "#   game.c:$(line_of 'EVENT(open_chest)') in open_chest" grown/open_chest.replay || fail 'no comment'
  exits 0 framelock verify . --strict
  prints '3 passed'
  same "$(grep -c '^[0-9]' grown/jump.replay)" 2
  same "$(grep -m 1 '^[0-9]' grown/jump.replay)" '1 A'
  grep -qx 'trace from here' grown/open_chest.replay || fail 'the walk to the chest is traced'
  (($(grep -c '^[0-9]' grown/open_chest.golden.csv) <= 40)) || fail 'the trace is long'
  same "$(last_events grown/open_chest.golden.csv)" 1
  same "$(grep '^FNDA:0,' after.info | sort | xargs)" 'FNDA:0,pause_game FNDA:0,press_both_ways'
}

test_a_seed_gives_the_same_replays_on_any_number_of_threads() {
  corridor
  grow walk.replay --grow one --jobs 1 --seed 7
  grow walk.replay --grow three --jobs 3 --seed 7
  diff -r one three
  [[ -e one/open_chest.replay ]] || fail 'it found too little to compare'
}

test_a_second_run_finds_only_what_is_missing_and_replaces_nothing() {
  corridor
  mkdir grown && echo mine >grown/Jump.golden.csv
  grow walk.replay --grow grown
  same "$(<grown/Jump.golden.csv)" mine
  prints 'wrote grown/jump-2.replay'
  local before
  before=$(cksum grown/*)
  grow walk.replay --grow grown
  prints 'grew 0 replays'
  same "$(cksum grown/*)" "$before"
  sed -i 's/+B/+B+L/' game.toml
  grow walk.replay --grow grown
  prints 'wrote grown/pause_game.replay'
  prints 'grew 1 replay'
}

test_a_crash_and_a_broken_always_are_told_and_fail_no_suite() {
  corridor 'if ((now & A) && (now & B) && x > 1500) ((void (*)(void))0x01000000)();' 'always = ["x >= 0"]'
  grow . --grow grown
  prints 'FOUND game.elf crashed'
  prints 'FOUND always x >= 0 does not hold'
  exits 0 framelock verify . --strict
  exits 1 framelock run grown/crash.failing
  says 'crashed'
  exits 1 framelock run grown/always.failing
  says 'x is -1'
  grow . --grow grown
  prints 'already kept'
  same "$(echo grown/*.failing)" 'grown/always.failing grown/crash.failing'
}

test_an_endless_loop_that_no_replay_reaches_is_found() {
  corridor 'if ((now & A) && (now & B) && x > 1500) for (;;) ++events;'
  grow . --grow grown
  prints 'FOUND game.elf had no tick'
  exits 0 framelock verify . --strict
  same "$(echo grown/*.failing)" grown/hang.failing
  exits 1 framelock run grown/hang.failing
  says 'had no tick'
}

test_a_grown_replay_keeps_the_set_up_keys_and_set_lines_that_it_needs() {
  corridor
  rm walk.*
  sed -i 's/^int x, events;/& volatile int chest = 0;/; s/x > 950/chest \&\& &/' game.c
  build_game -O0
  printf '[keys]\nchest = "chest"\n' >>game.toml
  echo '3 -' >boot.setup
  replay near 'setup boot.setup' 'set x = 1000' '5 -'
  exits 0 framelock bless .
  sed -i 's/LEFT+RIGHT+A+B/B/' game.toml
  grow . --grow grown --set game.chest=1
  same "$(grep '^set\|^key' grown/open_chest.replay)" $'setup ../boot.setup\nkey chest = 1\nset x = 1000'
  exits 0 framelock verify .
}

test_linked_consoles_grow_lines_that_need_the_other_player() {
  source_of_game ''
  cp -f "$root/tests/tools/machines/rom/programs/link.c" game.c
  sed -i -e 's/^static void note.*/__attribute__((noipa)) static void hear_up(void) { ++link.errors; }\n&/' \
    -e 's/^  link.heard\[seat\] = word;/&\n  if (seat == 1 \&\& word == UP \&\& link.seat == 0) hear_up();/' game.c
  build_game -O0
  game_file 'buttons = "UP"' '[watch]' 'errors = "link.errors"'
  replay pair 'players 2' '1 B | B' '20 - | -'
  exits 0 framelock bless .
  exits 0 framelock coverage . --grow grown --frames 500
  grep -q '| UP$' grown/hear_up.replay || fail 'player 2 does not press UP'
  exits 0 framelock verify .
  exits 0 framelock coverage . --who hear_up
  prints grown/hear_up.replay
}

test_lines_that_are_excluded_are_not_searched_for() {
  corridor
  grow . --grow grown --exclude game.c
  prints 'grew 0 replays'
  [[ ! -e grown ]] || fail 'a folder was made'
}

test_bad_usage_is_refused_before_any_search() {
  corridor
  exits 2 framelock coverage . --grow game.c
  complains 'needs a folder'
  exits 2 framelock coverage . --seed 2
  complains 'are for --grow'
  exits 2 framelock coverage . --time-limit 2
  complains 'are for --grow'
  exits 2 framelock coverage . --grow grown --set game.absent=1
  arm-none-eabi-strip --strip-debug game.elf
  exits 2 framelock coverage . --grow grown
  [[ ! -e grown ]] || fail 'a folder was made'
}

run_tests
