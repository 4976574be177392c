#!/usr/bin/env bash
# always, and the columns that tell how a ROM keeps to its frames.

source tests/tools/machines/rom/tiny_games.sh

readonly usual='always = ["lag_frames == 0", "cpu < 90", "bad_accesses == 0"]'

settings() {
  echo '1 START' >start.replay
  game_file 'setup = "start.replay"' "$@" '[watch]' 'x = "hero.pos.x"'
  replay a '4 RIGHT' '4 A'
}

test_the_budget_is_in_no_golden_and_a_wait_by_polling_is_not_work() {
  hopper -DPOLLS
  settings 'always = ["lag_frames == 0", "cpu < 5", "cpu > 0"]'
  exits 0 framelock bless .
  same "$(grep ^frame a.golden.csv)" 'frame,player,buttons,x'
}

test_a_slow_build_fails_with_the_frame_and_is_not_blessed() {
  hopper
  settings "$usual"
  exits 0 framelock bless .
  hopper -DWORK=30000
  exits 1 framelock verify . --json results.json
  prints 'frame 1: lag_frames == 0 does not hold'
  prints 'always  game.toml:3: cpu < 90, but cpu is'
  same "$(jq -c '.replays[0].failed_expects | map([.frame, .game_file])' results.json)" \
    '[[1,"game.toml"],[1,"game.toml"]]'
  exits 1 framelock bless .
  settings 'always = "lag_streak < 3"'
  exits 1 framelock verify .
  prints 'lag_streak is 3 after frame 3'
}

test_a_bad_access_is_given_with_its_line() {
  hopper -DNULL_WRITE
  settings "$usual"
  exits 1 framelock bless .
  prints "bad_accesses is 1 after frame 5: a write of 4 bytes to 0x0000000C, by game.c:$(
    grep -n 'nobody->vy' game.c | cut -d: -f1) in move"
}

test_a_bad_access_in_a_library_is_blamed_on_the_call() {
  source_of_game '
void clear(char* bytes);
char* volatile buffer;
int main(void) {
  for (;;) {
    vsync();
    if (keys() & A) clear(buffer);
  }
}'
  # It has no DWARF, and uses lr for its own ends.
  printf '%s\n' .thumb '.global clear' .thumb_func 'clear: push {r4, lr}' 'mov lr, r0' 'strb r0, [r0]' \
    'pop {r4, pc}' >clear.s
  arm_gcc -c clear.s
  build_game clear.o
  game_file 'always = "bad_writes == 0"'
  replay a '1 A'
  exits 1 framelock run a.replay
  complains "a write of 1 byte to 0x00000000, by game.c:$(grep -n 'clear(buffer)' game.c | cut -d: -f1) in main"
}

test_a_game_at_30_hz_does_not_lag_by_design() {
  hopper -DAT_30_HZ
  settings "$usual"
  exits 1 framelock bless .
  settings "$usual" 'frames_per_tick = 2'
  exits 0 framelock bless .
}

test_a_load_in_the_set_up_is_not_held_against_the_replay() {
  hopper -DSLOW_LOAD
  settings "$usual"
  exits 0 framelock bless .
}

test_a_condition_that_cannot_be_measured_is_an_error() {
  hopper
  settings "$usual" 'tick = "frame"'
  exits 2 framelock bless .
  complains 'game.toml:3: lag_frames cannot be measured under tick = "frame"'
  program 'echo x; while read -r _; do echo 1; done'
  echo 'always = "cpu < 90"' >>game.toml
  exits 2 framelock bless a.replay
  complains "game.toml:2: unknown column 'cpu'"
}

test_a_watch_named_cpu_keeps_its_name() {
  hopper
  game_file '[watch]' 'cpu = "hero.dash.stamina"'
  same "$(traced cpu '1 START' 'expect cpu == 100 and bad_accesses == 0')" 100
}

test_a_pause_is_a_hang_only_past_the_timeout() {
  hopper -DINTRO_FRAMES=700
  game_file
  replay a '2 -'
  exits 1 framelock run a.replay
  says 'had no tick for 600 video frames'
  game_file 'timeout = 12'
  exits 0 framelock run a.replay
}

run_tests
