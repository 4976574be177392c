#!/usr/bin/env bash
# repair --against keeps what a replay is about.
source tests/tools/machines/rom/tiny_games.sh

# ledge LEDGE FAR_SIDE: the hero may jump from the ledge, or in the 3 frames after leaving it. A jump
# lasts 20 frames.
ledge() {
  source_of_game '
int x, air, grace, fell, late_jumps;
__attribute__((noipa)) static void jump_late(void) {
  ++late_jumps;
}
int main(void) {
  for (;;) {
    vsync();
    int now = keys();
    int has_floor = x <= LEDGE || x >= FAR_SIDE;
    if ((now & A) && !air && !fell) {
      if (!has_floor) jump_late();
      air = 20;
    }
    if (air) --air;
    else if (has_floor) grace = 3;
    else if (--grace <= 0) fell = 1;
    if ((now & RIGHT) && !fell) ++x;
  }
}'
  build_game -O0 -DLEDGE="$1" -DFAR_SIDE="$2"
  game_file '[watch]' 'x = "x"' 'fell = "fell"' 'late_jumps = "late_jumps"'
}

# It jumps from x = 22, which is 2 px past the ledge.
coyote() {
  ledge 20 40
  cp game.elf old.elf
  replay coyote '22 RIGHT' '1 RIGHT+A' '40 RIGHT' 'expect fell == 0 and x > 55'
}

late_jumps_in() {
  exits 0 framelock run "$1"
  column late_jumps | awk '{ print $NF }'
}

test_a_coyote_jump_stays_one_where_a_plain_repair_makes_it_ordinary() {
  coyote
  same "$(late_jumps_in coyote.replay)" 1
  # A jump from x = 27 clears the gap, but only from 32 has the hero spent a frame off the ledge.
  ledge 30 49
  exits 0 framelock repair coyote.replay --time-limit 3000 -o plain.replay
  prints '22 RIGHT becomes 27 RIGHT'
  same "$(late_jumps_in plain.replay)" 0
  exits 0 framelock repair coyote.replay --against old.elf --time-limit 3000 --jobs 1 -o kept.replay
  prints '22 RIGHT becomes 32 RIGHT'
  prints 'it runs every line that it ran in the old build'
  same "$(late_jumps_in kept.replay)" 1
  exits 0 framelock repair coyote.replay --against old.elf --time-limit 3000 --jobs 3 -o three.replay
  cmp kept.replay three.replay
}

test_a_replay_that_still_passes_is_retimed_if_it_has_lost_its_lines() {
  coyote
  replay walk '5 RIGHT' 'expect x == 5'
  { cat coyote.replay && echo pinned; } >guard.replay
  ledge 25 40
  exits 0 framelock repair . --in-place
  same "$(late_jumps_in coyote.replay)" 0
  exits 0 framelock repair . --in-place --against old.elf --time-limit 3000
  never_says 'guards against a shortcut'
  same "$(late_jumps_in coyote.replay)" 1
  same "$(echo ./*~)" './coyote.replay.~1~'
}

test_the_lines_that_no_timing_runs_are_named() {
  coyote
  sed -i 's/if (!has_floor) jump_late/if (x < 0) jump_late/' game.c
  build_game -O0 -DLEDGE=15 -DFAR_SIDE=30
  exits 0 framelock repair coyote.replay --against old.elf --time-limit 3000 -o best.replay
  prints 'no timing that was tried runs every line'
  local first
  first=$(grep -n 'void jump_late' game.c | cut -d: -f1)
  prints "game.c:$first-$((first + 2)) in jump_late"
  same "$(late_jumps_in best.replay)" 0
}

test_against_needs_an_old_build_of_a_rom_with_lines() {
  coyote
  exits 2 framelock repair coyote.replay --against absent.elf
  complains absent.elf
  arm-none-eabi-strip --strip-debug old.elf
  exits 2 framelock repair coyote.replay --against old.elf
  complains 'old.elf'
  bystander
  exits 2 framelock repair bystander.replay --against game.elf
  complains 'only a game with a rom'
}

run_tests
