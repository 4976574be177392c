#!/usr/bin/env bash
# From an ELF to a suite that locks the whole game, with no file edited.

source tests/tools/machines/rom/tiny_games.sh

setting() { grep "^$1 = " game.toml | cut -d' ' -f3-; }

# first_minutes [FLAG...]: the replay is as `play --record` writes it, from power-on.
first_minutes() {
  hopper "$@"
  exits 0 framelock init . --rom game.elf
  replay run '10 -' '3 START' '3 L+R' '10 -' '40 RIGHT' '5 RIGHT+A' '40 -' '20 LEFT'
  exits 0 framelock watches game.toml --moved run.replay --write
  exits 0 framelock bless .
}

test_each_of_six_faults_is_caught() {
  first_minutes
  same "$(setting always)" '["lag_frames == 0", "cpu < 90", "bad_accesses == 0"]'
  same "$(setting x) $(setting y)" \
    '{ path = "hero.pos.x", scale = 256 } { path = "hero.pos.y", scale = 256 }'
  same "$(setting hero)" '{ path = "hero", except = ["look.both", "rival"] }'
  local flag message
  while read -r flag message; do
    hopper "$flag"
    exits 1 framelock verify run.replay
    prints "$message"
  done <<'END'
-DBLANK_SCREEN only the pictures changed
-DWRONG_SPRITE only the pictures changed
-DWRONG_CAMERA only the pictures changed
-DWORK=60000 lag_frames == 0 does not hold
-DCOSTLY_JUMP hero.dash.stamina
-DNULL_WRITE bad_accesses == 0 does not hold
END
  hopper -Os -flto
  exits 0 framelock verify . --strict
}

test_the_scale_comes_from_the_sprite() {
  for unit in 16 100 4096; do
    rm -rf ./* .github
    first_minutes -DUNIT=$unit
    same "$(setting x)" "{ path = \"hero.pos.x\", scale = $unit }"
  done
}

test_init_finds_the_tick_and_the_pace() {
  local flag wanted
  while read -r flag wanted; do
    rm -rf ./* .github
    first_minutes "$flag"
    same "$(setting tick) $(setting frames_per_tick)" "$wanted"
    same "$(setting always | cut -d, -f1 | cut -c1-5)" '["lag'
  done <<'END'
-DPOLLS "keys" 1
-DAT_30_HZ "keys" 2
-DREADS_TWICE "keys-once" 1
-DINTRO_FRAMES=1500 "keys" 1
END
}

test_a_game_that_reads_no_keys_ticks_by_the_frame() {
  source_of_game 'int main(void) { for (;;) vsync(); }'
  build_game
  exits 0 framelock init . --rom game.elf
  same "$(setting tick) $(setting always)" '"frame" ["cpu < 90", "bad_accesses == 0"]'
  exits 0 framelock bless .
}

test_a_load_that_only_the_recording_reaches_still_leaves_a_slowdown_caught() {
  first_minutes -DSLOW_LOAD -DSECRET_START
  same "$(setting always)" '["lag_streak <= 4", "bad_accesses == 0"]'
  hopper -DSLOW_LOAD -DSECRET_START -DWORK=60000
  exits 1 framelock verify run.replay
  prints 'lag_streak <= 4 does not hold'
}

test_a_game_that_reads_through_null_still_has_its_writes_locked() {
  first_minutes -DNULL_READ
  same "$(setting always)" '["lag_frames == 0", "cpu < 90", "bad_writes == 0"]'
  hopper -DNULL_READ -DNULL_WRITE
  exits 1 framelock verify run.replay
  prints 'bad_writes is 1 after frame 67: a write of 4 bytes to 0x0000000C, by game.c:'
}

test_write_keeps_every_byte_of_the_file_and_a_condition_of_the_users() {
  hopper -DSLOW_LOAD
  replay run '3 START' '40 RIGHT'
  printf '\xEF\xBB\xBF# Mine.\r\nrom   = "game.elf"  # built\r\nalways = ["cpu < 90"]\r\n\r\n [ watch ] # few\r\n  x = "camera_x"\r\n\r\n# End.' >game.toml
  cp game.toml before.toml
  exits 0 framelock watches game.toml --moved run.replay --write
  same "$(diff before.toml game.toml | cut -c1-6 | paste -sd'|')" '6a7,8|> y = |> hero'
  same "$(grep -c $'\r$' game.toml)" 9
  cp game.toml before.toml
  exits 0 framelock watches game.toml --moved run.replay --write
  prints 'has the player already'
  cmp game.toml before.toml
  printf 'rom = "game.elf"' >game.toml
  exits 0 framelock watches game.toml --moved run.replay --write
  same "$(setting y)" '{ path = "hero.pos.y", scale = 256 }'
}

test_a_player_behind_this_is_found() {
  source_of_game '
struct Stage {
  int x = 0, y = 0, coins = 3;
  __attribute__((noipa)) void move(int held) { x += held & RIGHT ? 2 : 0; }
  __attribute__((noipa)) void run() { for (;;) { vsync(); move(keys()); } }
};
extern "C" int main() { static char room[sizeof(Stage)] __attribute__((aligned(4))); ((Stage*)room)->run(); return 0; }'
  mv game.c stage.cpp && touch game.c
  build_game stage.cpp -fno-exceptions
  exits 0 framelock init . --rom game.elf
  exits 0 framelock watches game.toml
  prints 'Stage::run::this->coins'
  exits 0 framelock watches game.toml --moved walk.replay --write
  same "$(setting x) $(setting hero)" '{ path = "Stage::run::this->x", scale = 1 } "*Stage::run::this"'
  sed -i 's/x = 0, y = 0, coins = 3/x = 0/' stage.cpp
  build_game stage.cpp -fno-exceptions
  exits 0 framelock watches game.elf
  prints 'Stage::run::this->x'
}

test_a_player_in_plain_variables_is_locked_with_those_beside_it() {
  source_of_game '
volatile int player_x, player_y, stamina;
int main(void) { for (;;) { vsync(); if (keys() & RIGHT) { player_x += 300; --stamina; } } }'
  build_game
  exits 0 framelock init . --rom game.elf
  exits 0 framelock watches game.toml --moved walk.replay --write
  complains 'its scale is a guess'
  same "$(setting x) $(setting stamina)" '{ path = "player_x", scale = 256 } "stamina"'
}

run_tests
