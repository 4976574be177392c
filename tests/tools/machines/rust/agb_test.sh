#!/usr/bin/env bash
# A Rust game's locals give the values that its source means, or are refused. It runs for a profile.

source tests/tools/machines/games.sh
readonly profile=$1 elf=$root/tests/tools/machines/rust/$1.elf
readonly after_new='keys after agb::input::ButtonController::new'

# game_file LINE...: under [watch].
game_file() { printf '%s\n' "rom = \"$elf\"" "tick = \"${tick:-$after_new}\"" '[watch]' "$@" >game.toml; }

# play CODE SCENE_BUTTON LINE...: the first row shows the scene as it starts.
play() {
  replay probe "1 SELECT+$2" "${@:3}"
  exits "$1" framelock run probe.replay
}

columns() { output | grep -v '^#' | sed -n 1p | cut -d , -f 4-; }

# is_refused SCENE_BUTTON PATH
is_refused() {
  game_file "it = $2"
  play 2 "$1" '3 RIGHT'
  complains 'game.toml:4:'
  complains 'core::hint::black_box(&walker);'
}

# is_right_or_refused SCENE_BUTTON PATH. Some versions of rustc keep that slot up to date.
is_right_or_refused() {
  game_file "it = $2"
  replay probe "1 SELECT+$1" '3 RIGHT'
  if framelock run probe.replay &>/dev/null; then
    play 0 "$1" '3 RIGHT'
    same "$(column it)" '10 11 12 13'
  else
    is_refused "$@"
  fi
}

test_the_player_moves_as_the_friction_model_from_the_first_frame() {
  local moves=('3 RIGHT+A' '90 RIGHT' '20 LEFT' '30 LEFT+A' '70 -') pair wanted
  for _ in {1..16}; do printf '.%.0s' {1..99} && echo .; done | sed '$s/^./1/' >flat.level
  printf '#%.0s' {1..100} >>flat.level
  printf '%s\n' 'level flat.level' 'tuning friction' 'start 400 128' "${moves[@]}" >model.replay
  game_file 'hero = "main::player"'
  replay rom "${moves[@]}"
  for pair in x:position.x y:position.y vx:velocity.x vy:velocity.y; do
    exits 0 framelock run model.replay
    wanted=$(column "${pair%:*}")
    exits 0 framelock run rom.replay
    same "$(column "hero.${pair#*:}")" "$wanted"
  done
}

test_why_finds_the_method_that_moves_the_player() {
  game_file 'x = "main::player.position.x"'
  replay probe '2 RIGHT'
  exits 0 framelock why probe.replay x --at 2
  prints 'x from 400.2344 to 400.5703'
  exits 0 grep -qE '^  at .*game.rs:[0-9]+ in .*Player::update' <<<"$(output)"
}

test_the_plain_keys_tick_still_counts_the_first_read() {
  tick=keys game_file 'vx = "main::player.velocity.x"'
  replay probe '2 RIGHT'
  exits 0 framelock run probe.replay
  same "$(column vx)" '0 0.2344'
}

test_a_stale_slot_is_refused_wherever_it_would_be_read() {
  is_refused A '"stale::walker.x"'
  is_refused A '"stale::walker"'
  is_refused A '{ path = "stale::walker", digest = true }'
  exits 2 framelock bless probe.replay
  complains 'black_box'
  same "$(goldens)" ''
  tick=frame game_file 'x = "stale::walker.x"'
  replay probe '9 SELECT+A' '3 RIGHT'
  exits 2 framelock run probe.replay
  complains 'black_box'
}

test_a_slot_is_stale_though_an_outer_loop_uses_it() { is_refused UP '"respawning::walker.x"'; }

test_a_slot_is_stale_while_a_method_keeps_it_in_registers() {
  is_refused DOWN '"lent::walker.x"'
  is_refused A+R '"lent_box::walker.x"'
  game_file 'lives = "lent::walker.lives"'
  play 0 DOWN '2 RIGHT'
  same "$(column lives)" '3 3 3'
}

test_a_live_slot_is_read_while_a_function_that_never_returns_has_it() {
  game_file 'x = "lent_for_good::walker.x"'
  play 0 A+DOWN '2 RIGHT'
  same "$(column x)" '10 11 12'
}

test_what_a_box_holds_can_be_stale_until_black_box_is_in_the_loop() {
  is_refused LEFT '"boxed::walker.x"'
  game_file 'x = "kept_box::walker.x"'
  play 0 A+UP '2 RIGHT'
  same "$(column x)" '10 11 12'
}

test_black_box_after_the_declaration_makes_every_field_readable() {
  game_file 'it = "kept::walker"'
  play 0 B '2 RIGHT'
  same "$(column it.x)" '10 11 12'
  same "$(column it.steps)" '0 1 2'
  same "$(column it.lives)" '3 3 3'
}

test_black_box_must_be_in_the_loop_if_an_inlined_method_is_all_of_that() {
  [[ $profile == dev ]] || is_right_or_refused A+B '"borrowed::walker.x"'
  game_file 'it = "kept_in_loop::walker"'
  play 0 A+L '2 RIGHT' 'set it.x = 50' '1 RIGHT'
  same "$(column it.x)" '10 11 12 51'
  same "$(column it.steps)" '0 1 2 3'
  same "$(column it.lives)" '3 3 3 3'
}

test_init_and_moved_lead_to_the_player() {
  exits 0 framelock init . --rom "$elf"
  same "$(grep '^tick' game.toml)" "tick = \"$after_new\""
  replay probe '20 RIGHT' '20 A'
  exits 0 framelock watches game.toml --moved probe.replay --write
  prints 'x = "game::main::player.position.x"'
  prints 'hero = "game::main::player"'
  exits 0 framelock bless probe.replay
  exits 0 framelock verify probe.replay
}

test_moved_offers_no_stale_local_and_says_why() {
  game_file
  replay probe '1 SELECT+A' '5 RIGHT'
  exits 1 framelock watches game.toml stale::walker --moved probe.replay
  never_says 'stale::walker.x'
  complains 'stale::walker cannot be trusted'
}

test_a_set_reaches_a_live_slot_and_is_refused_for_a_location_list() {
  game_file 'x = "main::player.position.x"'
  replay probe '1 -' 'set x = 7' '1 RIGHT'
  if [[ $profile == dev ]]; then
    exits 0 framelock run probe.replay
    same "$(column x)" '400 7.2344'
  else
    exits 2 framelock run probe.replay
    complains 'core::hint::black_box(&mut player);'
  fi
}

test_a_key_in_a_stale_slot_is_refused() {
  game_file 'x = "kept::walker.x"' '[keys]' 'lives = { path = "stale::walker.lives", value = 5 }'
  play 2 A '1 -'
  complains 'game.toml:6:'
  complains 'core::hint::black_box(&mut walker);'
}

test_a_live_slot_is_read_though_its_fields_show_nothing() {
  game_file 'hero = "shared::hero"'
  play 0 RIGHT '2 RIGHT' '1 A'
  same "$(columns)" "$(echo hero.{position.x,position.y,pose,pose.Walking.frames,target,target.Some,is_moving,continues} | tr ' ' ,)"
  same "$(column hero.position.x)" '10 11 12 12'
  same "$(column hero.position.y)" '0.5 0.5 0.5 0.5'
  same "$(column hero.pose)" 'Standing Walking Walking Standing'
  same "$(column hero.pose.Walking.frames)" '- 1 2 -'
  same "$(column hero.target)" 'None None None Some'
  same "$(column hero.target.Some)" '- - - -7'
  same "$(column hero.is_moving)" '0 1 1 0'
  same "$(column hero.continues)" '2 2 2 2'
}

test_containers_show_their_contents_and_no_address() {
  game_file 'w = "containers::world"'
  play 0 L '2 RIGHT' '1 B'
  same "$(columns)" "$(echo w.{trail.len,heights.len,name.len,score,coins,boss.{x,steps,lives},pet,pet.{x,steps,lives}} | tr ' ' ,)"
  same "$(column w.trail.len)" '0 1 2 1'
  same "$(column w.heights.len)" '3 3 3 2'
  same "$(column w.name.len)" '0 0 0 1'
  same "$(column w.score)" '100 105 110 110'
  same "$(column w.coins)" '0 1 2 2'
  same "$(column w.boss.x)" '10 11 12 12'
  same "$(column w.pet)" 'None None None Some'
  same "$(column w.pet.lives)" '- - - 3'
}

test_an_element_past_the_length_has_no_value() {
  game_file 'trail = "containers::world.trail[0..1].x"' 'last = "containers::world.heights[2]"' \
    'count = "containers::world.trail.len()"' 'boss = "containers::world.boss->x"' \
    'score = "containers::world.score.value.value"'
  play 0 L '2 RIGHT' '1 B'
  same "$(column 'trail[0]')" '- 11 11 11'
  same "$(column 'trail[1]')" '- - 12 -'
  same "$(column last)" '9 9 9 -'
  same "$(column count)" '0 1 2 1'
  same "$(column boss)" '10 11 12 12'
  same "$(column score)" '100 105 110 110'
}

test_watches_lists_what_a_box_and_a_vec_hold() {
  exits 0 framelock watches "$elf"
  prints 'game::main::player.position.x'
  prints 'game::scenes::containers::world.boss.x'
  prints 'game::scenes::containers::world.trail[1].y'
  never_says '_agb_main_func'
}

test_a_tick_may_be_a_trait_method_or_every_copy_of_a_generic_function() {
  local tick
  for tick in 'call Walker::advance' 'call scenes::count'; do
    game_file 'x = "calls::walker.x"'
    replay probe '1 RIGHT+A' '2 RIGHT' '1 RIGHT+A'
    printf c >scene.sav && sed -i '1a save = "scene.sav"' game.toml
    exits 0 framelock run probe.replay
    same "$(column x)" '11 12 13 14'
  done
}

test_a_panic_names_the_function_that_failed() {
  game_file 'x = "calls::walker.x"'
  play 1 R '1 START'
  says 'crashed in game::scenes::Walker::advance: '
}

run_tests
