#!/usr/bin/env bash
# A failure of a ROM names the line that wrote each value.

source tests/tools/inspect/why/marked_lines.sh

test_a_failure_names_the_last_write_of_each_column_in_every_form() {
  local flags
  for flags in -O0 -O2 '-Os -flto' '-O2 -marm'; do
    read -ra flags <<<"$flags"
    rm -f ./*.golden.*
    faller "${flags[@]}"
    change 's/= -256/= -300/' "${flags[@]}"
    GITHUB_ACTIONS=true exits 1 framelock verify . --json out.json --report out.html
    prints "written y by $(place move update), from 1.25 to 0.2031"
    prints 'written vy by game.c:'
    prints 'in apply_gravity, from -1.1719 to -1.0469'
    prints 'Why? framelock why jump.replay'
    prints "::error file=game.c,line=$(line_of move),title=framelock::jump.replay: frame 5"
    same "$(jq -c '.replays[0].difference.writes[0] | [.column, .file, .line, .function]' out.json)" \
      "[\"y\",\"game.c\",$(line_of move),\"update\"]"
    exits 0 grep -qF 'hero.y += hero.vy;' out.html
  done
}

test_a_column_that_nothing_wrote_is_said_to_be_so() {
  faller
  game_file '[watch]' 'steps = "steps"'
  exits 0 framelock bless .
  change 's/++steps;/if (steps < 20) ++steps;/' -O0
  exits 1 framelock verify . --json out.json
  prints 'written steps by nothing on this frame'
  same "$(jq -c '.replays[0].difference.writes' out.json)" '[]'
}

test_a_pointer_that_moves_is_told_from_a_write() {
  source_of_game '
struct Mode { int speed; } slow = {1}, fast = {2}, *volatile mode = &slow;
int main(void) { for (;;) { if (keys() & A) mode = &fast; vsync(); } }'
  build_game
  game_file '[watch]' 'speed = "mode->speed"'
  replay press '2 -'
  exits 0 framelock bless .
  replay press '1 -' '1 A'
  exits 1 framelock verify .
  prints 'written speed by nothing, but a pointer that leads to it changed'
}

test_of_many_columns_each_line_is_told_once_and_the_json_has_all() {
  source_of_game '
volatile int many[30], last;
int main(void) {
  for (;;) {
    const int pad = keys();
    for (int i = 0; i < 30; ++i) many[i] = pad; /*many*/
    last = pad; /*last*/
    vsync();
  }
}'
  build_game
  game_file '[watch]' 'many = "many"' 'last = "last"'
  replay press '1 -'
  exits 0 framelock bless .
  replay press '1 A'
  exits 1 framelock verify . --json out.json
  in_order "written many[0] by $(place many main)" "written last by $(place last main)" 'written and 29 more'
  same "$(jq '.replays[0].difference.writes | length' out.json)" 31
}

test_a_late_failure_is_found_past_waits_sets_and_an_untraced_start() {
  faller
  printf '3 A\n' >start.setup
  replay jump 'setup start.setup' '9 A' 'trace from here' 'wait vy == 2' '2500 -' 'set y = 7' '1 A' '5 -'
  exits 0 framelock bless .
  sed -i 's/^1 A/1 -/' jump.replay
  exits 1 framelock verify .
  prints "written y by $(place move update), from 7 to 9"
}

test_a_failed_expect_names_the_write_of_its_subject() {
  faller
  replay jump '4 -' '1 A' 'expect vy > 0' '40 -'
  exits 1 framelock verify . --json out.json
  prints 'in apply_gravity, from -1 to -0.875'
  same "$(jq -r '.replays[0].failed_expects[0].writes[0].function' out.json)" apply_gravity
}

test_a_broken_budget_leads_to_the_profile_of_its_frame() {
  faller
  sed -i '1a always = ["cpu < 50"]' game.toml
  change 's/hero.vy = -256;/& for (volatile int i = 0; i < 5000; ++i) {}/'
  exits 1 framelock verify .
  prints 'Why? framelock profile jump.replay --at 5'
  exits 0 framelock profile jump.replay --at 5
  prints jump
}

test_a_write_by_other_means_is_blamed_on_the_games_own_line() {
  mkdir third_party
  echo 'static inline __attribute__((always_inline)) void put(volatile int* to, int n) { *to = n; }' >third_party/put.h
  source_of_game '
#include "third_party/put.h"
void* memcpy(void*, const void*, unsigned);
int source[8];
volatile int copied[8], by_dma[8], by_bios[8], inlined, mirrored;
volatile struct { unsigned low : 4, high : 4; } bits;
#define WORD(address) (*(volatile uint32_t*)(address))
__attribute__((noinline)) void cpu_set(const void* from, volatile void* to, int mode) {
  register const void* r0 __asm__("r0") = from;
  register volatile void* r1 __asm__("r1") = to;
  register int r2 __asm__("r2") = mode;
  __asm__ volatile("swi 11" : "+r"(r0), "+r"(r1), "+r"(r2) :: "r3", "memory"); /*bios*/
}
int main(void) {
  for (;;) {
    source[3] = keys() * 0x01010101;
    memcpy((void*)copied, source, sizeof source); /*memcpy*/
    WORD(0x040000D4) = (uint32_t)source;
    WORD(0x040000D8) = (uint32_t)by_dma;
    WORD(0x040000DC) = 0x84000008; /*dma*/
    cpu_set(source, by_bios, 0x04000008);
    put(&inlined, source[3]); /*inlined*/
    WORD((uint32_t)&mirrored + 0x8000) = source[3]; /*mirror*/
    bits.low = source[3]; /*bits*/
    bits.high = 3;
    vsync();
  }
}'
  build_game
  game_file '[watch]' 'copied = "copied[3]"' 'by_dma = "by_dma[3]"' 'by_bios = "by_bios[3]"' \
    'inlined = "inlined"' 'mirrored = "mirrored"' 'low = "bits.low"' 'all = { path = "by_dma", digest = true }'
  replay press '3 -'
  exits 0 framelock bless .
  replay press '2 -' '1 A'
  exits 1 framelock verify .
  prints "written copied by $(place memcpy main), from 0 to 16843009, through memcpy"
  prints "written by_dma by $(place dma main), from 0 to 16843009, through a DMA"
  prints "written by_bios by $(place bios cpu_set), from 0 to 16843009, through (BIOS)"
  prints "written inlined by $(place inlined main), from 0 to 16843009"
  prints "written mirrored by $(place mirror main)"
  prints "written low by $(place bits main), from 0 to 1"
  prints "written all[3] by $(place dma main)"
}

test_a_local_is_followed_in_memory_and_in_a_register() {
  local flag
  source_of_game '
__attribute__((noipa)) int first_x(void) { return 5; }
__attribute__((noipa)) int next_keys(void) { vsync(); return keys(); }
int main(void) {
  int x = first_x();
  for (;;) {
    const int pad = next_keys();
    x += pad; /*walk*/
    HALF(0x04000010) = x;
  }
}'
  game_file '[watch]' 'x = "main::x"'
  for flag in -O0 -O2; do
    build_game "$flag"
    replay press '2 -'
    exits 0 framelock bless .
    replay press '1 -' '1 A'
    exits 1 framelock verify .
    prints "written x by $(place walk main), from 5 to 6"
  done
}

test_linked_consoles_are_told_apart() {
  faller
  replay jump 'players 2' '200 - | -' '1 - | -'
  exits 0 framelock bless .
  replay jump 'players 2' '200 - | -' '1 - | A'
  exits 1 framelock verify .
  prints 'frame 201 of 201, player 2'
  prints 'in apply_gravity, from -1 to -0.875'
}

test_a_crash_and_a_hang_have_a_line() {
  faller
  change 's/hero.vy = -256;/for (;;) HALF(0x04000010) = 1;/'
  exits 1 framelock verify . --json out.json
  prints "at      $(place jump jump)"
  same "$(jq '.replays[0].stopped_at.line' out.json)" "$(line_of jump)"
  change 's/for (;;) HALF(0x04000010) = 1;/((void (*volatile)(void))0x01000001)();/' -O0
  exits 1 framelock verify .
  prints "at      $(place jump jump)"
}

test_with_no_line_table_or_no_elf_it_says_what_is_known() {
  faller
  game_file '[watch]' 'vy = { symbol = "hero", offset = 4, type = "s32" }'
  exits 0 framelock bless .
  change 's/= -256/= -300/' -g0
  exits 1 framelock verify . --json out.json --report out.html
  exits 0 grep -qE 'written vy by the instruction at 0x080[0-9A-F]{5} in apply_gravity' <<<"$(output)"
  same "$(jq -c '.replays[0].difference.writes[0] | [.file, .line, .function]' out.json)" '[null,null,"apply_gravity"]'
  arm-none-eabi-objcopy -O binary game.elf game.gba
  printf '%s\n' 'rom = "game.gba"' '[watch]' \
    "vy = { address = $((0x$(arm-none-eabi-nm game.elf | awk '$3 == "hero" { print $1 }') + 4)), type = \"s32\" }" >game.toml
  exits 1 framelock verify .
  prints 'written vy by the instruction at 0x080'
}

test_a_report_quotes_only_unchanged_sources_of_the_project() {
  mkdir project && cd project
  faller
  change 's/= -256/= -300/; s,/\*move\*/,& /* </script> secret */,'
  exits 1 framelock verify . --report ../inside.html
  exits 0 grep -q secret ../inside.html
  exits 1 grep -qF '</script> secret' ../inside.html

  cd .. && mv project moved && cd moved
  exits 1 framelock verify . --report ../moved.html
  prints "written y by $(place move update)"
  exits 0 grep -q secret ../moved.html

  touch -d '+1 minute' game.c
  exits 1 framelock verify . --report ../changed.html
  exits 1 grep -q secret ../changed.html
  exits 0 grep -q 'it has changed since the build' ../changed.html

  mv game.c ../elsewhere.c && touch -d '-1 minute' ../elsewhere.c && ln -s ../elsewhere.c game.c
  exits 1 framelock verify . --report ../outside.html
  exits 1 grep -q secret ../outside.html
  exits 0 grep -q 'it lies outside the project' ../outside.html
}

test_a_files_name_cannot_end_an_annotation() {
  faller
  change 's/= -256/= -300/; s,^  hero.y += .*,#line 7 "a\\n::error::b\,c.c"\n&,'
  GITHUB_ACTIONS=true exits 1 framelock verify .
  prints 'a%0A%3A%3Aerror%3A%3Ab%2Cc.c,line=7,'
  exits 1 grep -q '^::error::b' <<<"$(output)"
}

run_tests
