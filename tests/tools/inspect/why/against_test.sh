#!/usr/bin/env bash
# `why --against` finds where two builds part.

source tests/tools/inspect/why/marked_lines.sh

test_an_unwatched_variable_differs_before_any_column() {
  faller -O0
  change 's/++steps;/steps += steps == 2 ? 2 : 1;/; s/= -256/= -300/' -O0
  exits 0 framelock why jump.replay --against old.elf
  in_order 'first differ on frame 3:' 'steps  3    4' 'Written in this build:' 'steps from 2 to 4' \
    "at $(place count main)" 'Written in old.elf:' 'steps from 2 to 3'
  exits 0 framelock why jump.replay hero --against old.elf
  prints 'first differ on frame 5:'
  exits 0 framelock why jump.replay --against old.elf --at 4
  in_order 'These differ from the start:' 'steps' 'first differ on frame 5:' "at $(place jump jump)"
}

test_it_names_the_lines_that_only_one_side_ran_though_lines_have_moved() {
  faller -O0
  local old_line
  old_line=$(line_of capped)
  change 's/hero.vy > 512/hero.vy > 900/; 1s/^/\n\n/; s,^  hero.vy += 32;,\n&,' -O0
  exits 0 framelock why jump.replay --against old.elf
  in_order 'Run only in old.elf:' "after game.c:$((old_line - 1)) in apply_gravity" "game.c:$old_line in apply_gravity"
  never_says 'Run only in this build'
}

test_an_edit_that_writes_nothing_is_found_by_its_instructions() {
  local flags
  for flags in -O0 -O2 '-O2 -marm'; do
    read -ra flags <<<"$flags"
    source_of_game '
volatile int x, y;
__attribute__((noinline)) int is_wall(int at) {
  const int tile = at >> 3;
  return tile > 4; /*wall*/
}
int main(void) {
  for (;;) {
    y = keys() * 77 + 1000003;
    if (!is_wall(x + 1)) x = x + 1;
    vsync();
  }
}'
    build_game "${flags[@]}"
    game_file '[watch]' 'x = "x"'
    replay play '50 -'
    change 's/tile > 4/tile > 2/; 1s/^/\n/' "${flags[@]}"
    exits 0 framelock why play.replay --against old.elf
    prints 'first differ on frame 24:'
    same "$(output | grep -A 1 'compiled differently' | grep -o 'game.c:[0-9]* in [a-z_]*')" "$(place wall is_wall)"
  done
}

test_builds_that_differ_in_speed_and_addresses_alone_do_not_differ() {
  source_of_game '
volatile unsigned took, line, spins, address, history[8], frames;
volatile int x;
int table[4] = {1, 2, 3, 4};
const int fixed[2] = {5, 6};
static int read_keys(void) {
  int pad;
  pad = keys();
  return pad;
}
int main(void) {
  HALF(0x04000102) = 0x80;
  for (;;) {
    const int pad = read_keys();
    const unsigned start = HALF(0x04000100);
    for (int i = 0; i < 200; ++i) x += table[i % 4] + pad;
    history[frames++ % 8] = took = (uint16_t)(HALF(0x04000100) - start);
    line = HALF(0x04000006);
    address = (unsigned)&fixed[frames % 2];
    while (HALF(0x04000006) != 159) ++spins;
    while (HALF(0x04000006) != 160) {}
  }
}'
  build_game -O0
  cp game.elf old.elf
  build_game
  game_file '[watch]' 'x = "x"'
  replay play '30 -' '5 A'
  exits 0 framelock why play.replay --against old.elf
  in_order 'None of the' 'Left out, as they follow time:'
  prints took
  prints 'history[]'
  prints spins
  cp game.elf fast.elf
  change 's/+ pad;/+ 2 * pad;/' -O0
  exits 0 framelock why play.replay --against fast.elf
  in_order 'first differ on frame 31:' ' x ' 'Written in this build:'
}

test_a_busy_game_that_ticks_by_the_video_frame_keeps_its_values() {
  faller -O0
  sed -i '1a tick = "frame"' game.toml
  change 's/++steps;/& for (volatile int i = 0; i < 3000; ++i) {}/' -O0
  change 's/= -256/= -300/' -O0
  exits 0 framelock why jump.replay --against old.elf
  in_order 'first differ on frame 5:' 'hero.vy' "at $(place jump jump)"
  never_says 'follow time'
}

test_constants_and_the_set_up_are_told_apart() {
  faller -O0
  change 's/^int steps;/&\nconst int lift[2] = {1, -256};/; s/hero.vy = -256/hero.vy = ((volatile const int*)lift)[1]/' -O0
  change 's/{1, -256}/{1, -200}/' -O0
  exits 0 framelock why jump.replay --against old.elf
  in_order 'These differ from the start:' 'lift[1]  -256  -200' 'first differ on frame 5:'
  printf '%s\n' '1 -' '1 A' '3 -' >start.setup
  replay late 'setup start.setup' '3 -'
  exits 0 framelock why late.replay --against old.elf
  prints 'first differ in the set-up, 4 frames before frame 1'
}

test_a_local_and_a_change_of_the_picture_alone_lead_to_their_lines() {
  source_of_game '
int main(void) {
  struct { int x; } player = {7};
  for (;;) {
    const int pad = keys();
    if (pad & A)
      player.x += 2; /*walk*/
    if (pad & B)
      HALF(0x05000002) = 31; /*colour*/
    vsync();
  }
}'
  build_game -O0
  game_file
  replay play '2 -' '1 A' '1 B'
  change 's/+= 2/+= 3/' -O0
  exits 0 framelock why play.replay --against old.elf
  in_order 'frame 3:' 'main::player' "at $(place walk main)"
  change 's/= 31/= 30/' -O0
  exits 0 framelock why play.replay --against old.elf
  in_order 'frame 4:' 'PALETTE[1]  31   30' "at $(place colour main)"
}

test_a_build_that_hangs_and_a_linked_seat_are_found() {
  faller -O0
  change 's/hero.vy = -256;/for (;;) HALF(0x04000010) = 1;/' -O0
  exits 0 framelock why jump.replay --against old.elf
  in_order 'first differ on frame 5:' 'In this build, frame 5:' "at $(place jump jump)" 'Run only in old.elf'
  cp old.elf game.elf && cp before.c game.c
  change 's/= -256/= -300/' -O0
  replay pair 'players 2' '3 - | -' '1 - | A' '2 A | -'
  exits 0 framelock why pair.replay --against old.elf
  prints 'first differ on frame 4, for player 2:'
  exits 0 framelock why pair.replay --against old.elf --player 1
  prints 'first differ on frame 5, for player 1:'
}

test_the_old_build_may_lack_a_new_watch() {
  faller -O0
  change 's/^int steps;/int steps, coins;/; s/= -256/= -300/' -O0
  echo 'coins = "coins"' >>game.toml
  exits 0 framelock why jump.replay --against old.elf
  prints 'first differ on frame 5:'
}

test_another_game_or_no_elf_is_refused() {
  hopper -O2
  mv game.elf hopper.elf
  faller
  exits 2 framelock why jump.replay --against hopper.elf
  complains 'hopper.elf'
  complains 'another game'
  exits 2 framelock why jump.replay --against missing.elf
  complains 'missing.elf'
  arm-none-eabi-objcopy -O binary game.elf old.gba
  exits 2 framelock why jump.replay --against old.gba
  complains 'is no ELF'
  exits 2 framelock why jump.replay --against game.elf --at 46
  complains 'its last is 45'
  exits 2 framelock why jump.replay nothing --against game.elf
  complains 'no variable that the builds share'
}

run_tests
