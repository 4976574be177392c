#!/usr/bin/env bash
# A watch gives the value that the source means, or is refused: registers and overlays.

source tests/tools/machines/rom/tiny_games.sh

# is_refused WATCH [LINE...]: a replay of those lines, or of a walk, ends in an error that names it.
is_refused() {
  game_file "tick = \"${tick:-keys}\"" '[watch]' "it = $1"
  replay probe '3 RIGHT' "${@:2}"
  exits 2 framelock run probe.replay
  complains "game.toml:4:"
  complains "volatile"
}

# reads WATCH VALUES [LINE...]
reads() {
  game_file "tick = \"${tick:-keys}\"" '[watch]' "it = $1"
  same "$(traced it '3 RIGHT' "${@:3}")" "$2"
}

test_globals_that_an_endless_loop_keeps_in_registers_are_refused() {
  source_of_game 'int x, frames;
    struct { int x, lives; } hero = {0, 3};
    int lives = 3, level, mode, gravity = 1;
    volatile int shown;
    __attribute__((noipa)) void beep(void) { shown = -1; }
    int main(void) {
      level = 2;
      beep();
      mode = 1; /* Nothing will read it, so it is never stored. */
      for (;;) {
        vsync();
        const int held = keys();
        ++frames; /* Nothing reads it, so no instruction is left of it. */
        x += (held & RIGHT) / 7 + gravity;
        hero.x += held;
        shown = x + hero.x;
      }
    }'
  for flags in -O2 '-O3 -marm'; do
    # shellcheck disable=SC2086
    build_game $flags
    is_refused '"x"'
    is_refused '"frames"'
    is_refused '"hero.x"'
    [[ $flags != -O2 ]] || is_refused '"mode"'
    is_refused '{ symbol = "hero", type = "s32" }'
    tick=frame is_refused '"x"'
    reads '"shown"' "19 38 57"
    reads '"lives"' "3 3 3"
    reads '"level"' "2 2 2"
    reads '"gravity"' "1 1 1"
    reads '"hero.lives"' "3 3 3"
  done
  build_game -O0
  reads '"frames"' "1 2 3"
  build_game -g0
  is_refused '{ symbol = "x", type = "s32" }'
  build_game && rm game.c
  is_refused '"x"'
}

readonly with_a_rare_call='static int x, seed;
  volatile int shown;
  __attribute__((noipa)) void beep(void) { shown = -1; }
  int look(void) { return x + seed; }
  int (*volatile looker)(void) = look;
  int main(void) {
    int waited = 0;
    while (!(keys() & RIGHT)) { ++waited; vsync(); }
    seed = waited;
    for (;;) {
      for (;;) {
        vsync();
        const int held = keys();
        x += held >> 3;
        HALF(0x07000002) = x;
        if (held & A) break;
      }
      beep();
      shown = looker();
    }
  }'

# GCC 12 stores it only before the call, and GCC 14 in every round.
test_a_static_beside_a_rare_call_is_never_stale_with_or_without_its_source() {
  local check=(is_refused '"x"')
  (($(arm_gcc -dumpversion | cut -d . -f 1) < 14)) || check=(reads '"x"' "0 2 4")
  source_of_game "$with_a_rare_call"
  for flags in -O2 -flto; do
    build_game "$flags"
    "${check[@]}"
  done
  rm game.c
  "${check[@]}"
}

test_a_global_that_takes_a_locals_value_after_a_loop_is_trusted() {
  source_of_game "$with_a_rare_call"
  build_game
  game_file '[watch]' 'seed = "seed"'
  same "$(traced seed '2 -' '2 RIGHT')" "0 0 2 2"
  rm game.c
  same "$(traced seed '2 -' '2 RIGHT')" "0 0 2 2"
}

test_a_loop_with_a_call_or_a_barrier_keeps_its_globals_in_memory() {
  source_of_game 'int x, lives = 3, ys[4];
    __attribute__((noinline)) void pause(void) { vsync(); }
    int main(void) {
      enable_interrupts(1);
      for (;;) {
        WAIT();
        const int held = keys();
        switch (held) {
          case 1: --lives; break;
          case 2: x = 9; break;
          case 3: x *= 3; break;
          case 4: x -= 5; break;
          case 5: x ^= 1; break;
          case 6: x <<= 1; break;
          default: x += 2;
        }
        for (int i = 0; i < (held >> 2 & 7); ++i) ys[i] += i;
      }
    }'
  for flags in -DWAIT=pause -DWAIT=wait_for_vertical_blank '-DWAIT=wait_for_vertical_blank -Os'; do
    # shellcheck disable=SC2086
    build_game $flags
    reads '"x"' "2 4 6"
    reads '"lives"' "3 3 3"
    reads '"ys[3]"' "3 6 9"
  done
}

test_a_write_that_the_loop_would_not_see_is_refused() {
  source_of_game 'int speed = 2;
    volatile int x;
    int main(void) { for (;;) { vsync(); if (keys() & RIGHT) x += speed; HALF(0x07000000) = speed; } }'
  build_game
  game_file '[watch]' 'x = "x"' 'speed = "speed"' '[keys]' 'speed = "speed"'
  same "$(traced x '2 RIGHT')" "2 4"
  exits 2 framelock run probe.replay --set game.speed=5
  complains "game.toml:6: the game's loop keeps speed in a register"
  replay probe 'set speed = 5' '2 RIGHT'
  exits 2 framelock run probe.replay
  complains "speed cannot be set"
}

overlaid_game() {
  source_of_game '#define IN(name) __attribute__((section(name), used))
    extern const uint32_t __load_start_one[], __load_start_two[];
    IN(".one.data") volatile int first = 1;
    IN(".two.data") volatile int second = 2;
    volatile int calls;
    #ifdef CODE
    IN(".one.text") __attribute__((noipa, long_call)) void tick_one(void) { ++calls; }
    IN(".two.text") __attribute__((noipa, long_call)) void tick_two(void) { ++calls; }
    #else
    INLINE void tick_one(void) {}
    INLINE void tick_two(void) {}
    #endif
    /* By DMA, and past the end of the image. */
    static void load(const uint32_t* image) {
      volatile uint32_t* dma = (volatile uint32_t*)0x040000D4;
      dma[0] = (uint32_t)image, dma[1] = 0x03006000, dma[2] = 0x84000020;
    }
    int main(void) {
      for (int round = 0;; ++round) {
        keys();
        if (round % 2 == 1) load(round % 4 == 1 ? __load_start_one : __load_start_two);
        if (round % 4 == 1 || round % 4 == 2) ++first, tick_one();
        else if (round > 0) ++second, tick_two();
        vsync();
      }
    }'
  sed -i 's|^  /DISCARD/|  OVERLAY 0x03006000 : AT (LOADADDR(.data) + SIZEOF(.data)) {\
    .one { *(.one.text) *(.one.data) } .two { *(.two.text) *(.two.data) } }\n&|' memory.ld
  build_game "$@"
}

test_a_variable_in_an_overlay_has_a_value_only_while_that_is_loaded() {
  for flags in -DDATA -DCODE; do
    overlaid_game "$flags"
    game_file '[watch]' 'first = "first"' 'second = { symbol = "second", type = "s32" }'
    same "$(traced first '6 -')" "- 2 3 - - 2"
    same "$(column second)" "- - - 3 4 -"
  done
}

test_a_tick_function_in_an_overlay_counts_only_while_that_is_loaded() {
  overlaid_game -DCODE
  game_file 'tick = "call tick_one"' '[watch]' 'calls = "calls"'
  same "$(traced calls '4 -')" "1 4 5 8"
}

run_tests
