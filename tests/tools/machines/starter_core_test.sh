#!/usr/bin/env bash
# The whole workbench on the game that `init --core` writes.
source tests/tools/machines/games.sh

starter() {
  exits 0 framelock init . --core
  exits 0 make
}

measure() { jq ".. | .$1? // empty" <(output) | xargs printf %g; }

test_it_verifies_after_make_and_a_retune_names_its_key() {
  starter
  exits 0 framelock verify .
  never_says warning
  sed -i 's/^gravity = .*/gravity = 0.125/' game.toml
  exits 1 framelock verify jump.replay --report report.html
  prints 'gravity changed from 0.25 to 0.125'
  never_says code
  [[ -s report.html ]]
}

test_feel_measures_from_the_end_of_the_set_up_with_the_games_jump_button() {
  starter
  exits 0 framelock feel game.toml --json
  # It rises by 3.75, 3.5, ... 0.25.
  same "$(measure jump_height) $(measure top_speed)" '30 1.5'
  sed -i 's/pressed & FRAMELOCK_A/pressed \& FRAMELOCK_UP/' hop.c && exits 0 make -B
  sed -i '1i jump = "UP"' game.toml
  exits 0 framelock feel game.toml --json
  same "$(measure jump_height)" 30
  printf '5 -\n5 UP\n' >title.replay
  sed -i '1i setup = "title.replay"' game.toml
  exits 2 framelock feel game.toml
  complains ground
}

test_sweep_tries_each_step_or_each_raw_value() {
  starter
  # After 15 frames it has risen 60 - 120 * gravity, and must have risen over 24.
  exits 0 framelock sweep jump.replay --vary game.gravity=0.125:0.5:0.125
  prints 'gravity 0.125 to 0.25 '
  exits 0 framelock sweep jump.replay --vary game.gravity=0.25:0.5
  prints '13 of 65 '
}

test_solve_needs_no_level_and_its_route_keeps_its_keys() {
  starter
  exits 0 framelock solve game.toml --goal 'x > 220 and on_ground == 1' --time-limit 200 \
    --set game.jump_speed=0 -o route.replay
  # With no jump, only a dash crosses the pit.
  grep -q '^[0-9].*B' route.replay
  exits 0 framelock run route.replay
  prints jump_speed=0
}

test_solve_carries_the_enemy_along() {
  starter
  printf '%s\n' 'set x = 296' 'set y = 136' '1 -' >title.replay
  sed -i '1i setup = "title.replay"' game.toml
  exits 0 framelock solve game.toml --goal 'beetle_alive == 0' --time-limit 200 -o stomp.replay
  exits 0 framelock run stomp.replay
}

test_solve_takes_a_level_by_its_file_or_its_built_in_name() {
  starter
  printf '%s\n' .......G ........ ......-- ........ .1...... '########' >ledge.level
  exits 0 framelock solve ledge.level --game game.toml --time-limit 200 -o ledge.replay
  exits 0 framelock solve meadow --game game.toml --goal 'x > 60' --time-limit 200 -o far.replay
  grep -qx 'level far.level' far.replay
  exits 0 framelock bless .
}

test_repair_retimes_a_jump_and_keeps_the_key() {
  starter
  exits 1 framelock run gap.replay --set game.run_speed=1.75
  exits 0 framelock repair gap.replay --set game.run_speed=1.75 --time-limit 200 -o gap.replay
  exits 0 framelock run gap.replay
  prints run_speed=1.75
}

test_fuzz_holds_a_never_of_two_clauses() {
  starter
  exits 0 framelock fuzz game.toml --frames 20000 --never 'dash_timer > 0 and vy != 0 and x < 0'
  exits 1 framelock fuzz game.toml --frames 20000 --never 'dash_timer > 0 and y < 130' -o dash.replay
  exits 1 framelock run dash.replay
}

run_tests
