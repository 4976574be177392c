#!/usr/bin/env bash
# ROMs as other toolchains and build steps leave them.

source tests/tools/machines/rom/tiny_games.sh

readonly walk='volatile int x, step = 2, table[20];
int main(void) { for (;;) { if (keys() & RIGHT) x += step; vsync(); } }'

to_gba() { arm-none-eabi-objcopy -O binary game.elf "${1:-game.gba}"; }

test_data_that_the_build_appends_is_played() {
  source_of_game 'volatile int x;
    int main(void) { for (;;) { keys(); x = HALF(0x08001000); vsync(); } }'
  build_game
  mkdir build && to_gba whole.gba && truncate -s 4096 whole.gba && printf '\7\0' >>whole.gba
  cp game.elf build
  exits 0 framelock init tests --rom build/game.elf
  same "$(grep -E '^(rom|elf)' tests/game.toml | xargs)" "rom = ../whole.gba elf = ../build/game.elf"
  mv whole.gba game.gba
  game_file '[watch]' 'x = "x"'
  same "$(traced x '1 -')" 7
  to_gba && truncate -s 8192 game.gba
  exits 0 framelock init padded --rom game.elf
  same "$(grep -E '^(rom|elf)' padded/game.toml | xargs)" "rom = ../game.elf"
}

test_a_multiboot_image_runs_without_its_elf() {
  source_of_game "$walk"
  sed -i 's/0x08000000, LENGTH = 32M/0x02000000, LENGTH = 256K/' memory.ld
  build_game && to_gba
  local address
  address=$(arm-none-eabi-nm game.elf | awk '$3 == "x" { print $1 }')
  printf '%s\n' 'rom = "game.gba"' '[watch]' "x = { address = 0x$address, type = 's32' }" >game.toml
  same "$(traced x '3 RIGHT')" "2 4 6"
}

test_a_multiboot_elf_with_no_header_has_every_section_placed() {
  source_of_game "$walk"
  sed -i -e 's/0x08000000, LENGTH = 32M/0x020000C8, LENGTH = 255K/' -e 's/ AT > rom//' memory.ld
  build_game
  game_file '[watch]' 'x = "x"'
  same "$(traced x '3 RIGHT')" "2 4 6"
}

test_a_nintendo_ds_elf_is_refused_by_name() {
  source_of_game "$walk"
  sed -i 's/0x08000000, LENGTH = 32M/0x02000000, LENGTH = 256K/' memory.ld
  build_game -mcpu=arm946e-s
  exits 2 framelock watches game.elf
  complains "Nintendo DS"
}

test_dwarf_is_read_however_it_is_packed() {
  source_of_game "$walk"
  game_file '[watch]' 'x = "x"'
  for packing in zstd zlib zlib-gnu; do
    build_game "-Wl,--compress-debug-sections=$packing"
    same "$(traced x '2 RIGHT')" "2 4"
  done
}

test_a_game_without_dwarf_is_told_to_add_it_though_a_library_has_some() {
  source_of_game "$walk"
  echo 'int in_library = 1;' >library.c
  arm_gcc -g -c library.c
  build_game -g0 library.o
  exits 0 framelock watches game.elf
  complains "add -g"
  exits 2 framelock watches game.elf step
  complains "add -g"
  game_file '[watch]' 'x = "main::x"'
  replay walk '1 -'
  exits 2 framelock run walk.replay
  complains "add -g"
  build_game -gsplit-dwarf
  exits 2 framelock watches game.elf
  complains "-gsplit-dwarf"
  build_game -flto
  exits 0 framelock watches game.elf
  never_says "add -g"
}

test_a_pattern_finds_any_element_of_an_array() {
  source_of_game "$walk"
  build_game
  exits 0 framelock watches game.elf 'table[11]'
  same "$(output | awk 'NR > 1 { print $1 }')" "table[11]"
  exits 1 framelock watches game.elf 'table[20]'
}

test_an_elf_older_than_a_source_or_a_header_draws_a_note() {
  source_of_game "$walk"
  build_game
  game_file '[watch]' 'x = "x"'
  replay walk '2 RIGHT'
  exits 0 framelock bless .
  never_says "older"
  touch -d '1 hour ago' ./*
  touch game.c
  exits 0 framelock verify .
  complains "game.elf is older than its source game.c,"
}

test_an_unsigned_64_bit_value_has_no_sign_and_an_old_golden_of_it_passes() {
  source_of_game 'volatile uint64_t seed = 0x7FFFFFFFFFFFFFFF;
    int main(void) { for (;;) { keys(); ++seed; vsync(); } }'
  build_game
  game_file '[watch]' 'seed = "seed"'
  same "$(traced seed '2 -')" "9223372036854775808 9223372036854775809"
  replay probe 'set seed = 18446744073709551600' '1 -' 'expect seed > 18446744073709551600'
  exits 0 framelock bless .
  sed -i 's/,18446744073709551601$/,-15/' probe.golden.csv
  same "$(tail -n 1 probe.golden.csv)" "1,1,-,-15"
  exits 0 framelock verify . --strict
}

test_lag_is_an_error_where_it_cannot_be_measured() {
  source_of_game 'volatile int held;
    __attribute__((target("arm"))) static void on_blank(void) {
      held = keys();
      HALF(0x04000202) = HALF(0x03007FF8) = 1;
    }
    int main(void) {
      *(void (*volatile*)(void))0x03007FFC = on_blank;
      enable_interrupts(1);
      for (;;) {
        wait_for_vertical_blank();
        for (volatile int i = held & A ? 20000 : 0; i > 0; --i) {}
      }
    }'
  build_game
  game_file '[watch]' 'held = "held"'
  replay idle '5 -' 'expect lag_frames == 0'
  exits 0 framelock run idle.replay
  replay busy '5 A' 'expect lag_frames == 0'
  exits 2 framelock run busy.replay
  complains "the ticks come from an interrupt handler"
  game_file 'tick = "frame"' '[watch]' 'held = "held"'
  exits 2 framelock run idle.replay
  complains 'idle.replay:3: lag_frames cannot be measured under tick = "frame"'
}

test_a_movie_plays_on_a_blank_chip_and_not_on_the_game_files_save() {
  source_of_game 'volatile int x;
    int main(void) { for (;;) { keys(); x = *(volatile uint8_t*)0x0E000000; vsync(); } }'
  build_game
  printf '\5' >start.sav
  game_file 'save = "start.sav"' '[watch]' 'x = "x"'
  # It names a BIOS and a ROM, and has 4 frames.
  printf 'VBM\32\1\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\1\1\1' >run.vbm
  truncate -s 36 run.vbm && printf 'OTHER' >>run.vbm
  truncate -s 60 run.vbm && printf '\100' >>run.vbm && truncate -s 72 run.vbm
  exits 0 framelock import run.vbm --game game.toml -o run.replay
  complains "another ROM, 'OTHER',"
  complains "a real BIOS"
  exits 0 framelock run run.replay
  same "$(column x | cut -d' ' -f1)" 255
}

run_tests
