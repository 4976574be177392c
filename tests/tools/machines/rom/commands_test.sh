#!/usr/bin/env bash
# A newcomer's way from an ELF to a golden, and the starter core beside its ROM.

source tests/tools/machines/games.sh
PATH=$PWD/tools/cli/gba:$PATH

walker() {
  cp "$root/tests/tools/machines/rom/walker-O2.elf" hop.elf
  exits 0 framelock init . --rom hop.elf
  # As `play --record` writes it.
  printf 'version 1\ngame game.toml\n\n5 -\n1 START\n40 -\n' >to-level.replay
  sed -i 's/^# setup/setup/' game.toml
}

watched_walker() {
  walker
  sed -i -e 's/^# x = .*/x = { path = "hero.pos.x", scale = 256 }/' \
    -e 's/^# y = .*/y = { path = "hero.pos.y", scale = 256 }/' -e 's/^# gravity/gravity/' game.toml
}

test_the_player_is_found_without_reading_any_code() {
  walker
  exits 0 framelock watches game.toml hero
  prints "hero.pos.x"
  never_says "clock_time"
  exits 0 framelock watches game.toml --moved walk.replay
  same "$(output | awk '$1 ~ /^hero.pos/ { print $1, $3 }')" $'hero.pos.x RIGHT\nhero.pos.y A'
  never_says "tuning.gravity"
  output | tail -n 2 >guess
  sed -i '/^\[watch\]/r guess' game.toml
  exits 0 framelock bless .
  [[ ! -e to-level.golden.csv ]] || fail "the set-up was blessed"
  same "$(tail -n 1 walk.golden.csv)" "90,1,RIGHT,11776,25600"
  exits 0 framelock verify . --strict
}

test_buttons_that_do_nothing_on_a_title_screen_get_a_hint() {
  walker
  sed -i /^setup/d game.toml
  exits 1 framelock watches game.toml --moved walk.replay
  complains "title screen"
}

test_another_build_passes_and_rewrites_nothing_and_a_retune_is_named() {
  watched_walker
  exits 0 framelock bless .
  local before
  before=$(goldens)
  cp -f "$root/tests/tools/machines/rom/walker-slow.elf" hop.elf
  exits 0 framelock verify .
  exits 0 framelock bless .
  same "$(goldens)" "$before"
  exits 1 framelock verify . --set game.gravity=0.5
  prints "frame 11"
  prints "gravity changed from 0.25 to 0.5"
}

test_the_workbench_runs_on_a_rom() {
  watched_walker
  exits 0 framelock feel game.toml --json
  same "$(output | jq '[.. | .jump_height? | numbers][0]')" 30
  replay hop '1 A' '15 -' 'expect y < 75'
  exits 0 framelock sweep hop.replay --vary game.gravity=0.125:0.5:0.125
  prints "0.125 to 0.25"
}

test_a_rom_that_crashes_or_is_broken_spoils_no_other_result() {
  watched_walker
  bystander
  exits 0 framelock bless .
  replay walk '3 -' '1 R'
  spoils_nothing 1 "hop.elf" "misbehave" "calling the shoulder"
  head -c 3000 "$root/tests/tools/machines/rom/walker-O2.elf" >cut.elf && mv -f cut.elf hop.elf
  spoils_nothing 2 "hop.elf"
  cp -f /bin/true hop.elf
  spoils_nothing 2 "hop.elf"
}

test_the_built_in_physics_loads_no_emulator() {
  bystander
  LD_DEBUG=files exits 0 framelock run bystander.replay
  says "libc.so"
  never_says "libmgba"
}

starter() {
  exits 0 framelock init . --core
  [[ -z ${1:-} ]] || sed -i "s/^  Hop\* hop = state;\$/&\n  $1/" hop.c
  exits 0 make
}

test_the_starter_core_and_its_rom_agree_under_any_keys() {
  starter
  exits 0 framelock-gba verify .
  prints "agree on every byte"
  replay wild 'set x = 300' '40 RIGHT+B' '30 LEFT+A' '200 RIGHT'
  exits 0 framelock-gba verify wild.replay --set game.gravity=0.125
}

test_a_plain_char_is_caught_by_frame_and_field() {
  starter 'if (hop->heroes[0].vy < 0) hop->beetle.y += (char)200 * PIXEL;'
  exits 1 framelock-gba verify jump.replay
  prints "frame 7"
  prints "beetle_y is 80 on the host and 336 in the ROM"
}

test_a_long_is_caught_by_frame_and_field() {
  starter 'if (hop->heroes[0].vy < 0) hop->beetle.vx = (int16_t)((unsigned long)hop->beetle.y * 1024 >> 30);'
  exits 1 framelock-gba verify jump.replay
  prints "frame 7"
  # 136 << 26 overflows 32 bits, so the beetle's speed is 8/256 or 0.
  prints "beetle_x is 317.03125 on the host and 317 in the ROM"
}

run_tests
