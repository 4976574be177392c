#!/usr/bin/env bash
# `why` tells every write of a frame.

source tests/tools/inspect/why/marked_lines.sh

test_by_default_it_tells_the_divergence_in_order_with_stacks() {
  faller -O0
  change 's/= -256/= -300/' -O0
  exits 0 framelock why jump.replay
  in_order 'jump.replay, frame 5:' \
    'vy from 0.5 to -1.1719' "at $(place jump jump)    hero.vy = -300;" \
    "from $(place 'call jump' update)" "from $(place 'call update' main)" \
    'vy from -1.1719 to -1.0469' "at $(place gravity apply_gravity)" "from $(place 'call gravity' update)" \
    'y from 1.25 to 0.2031' "at $(place move update)"
}

test_it_takes_columns_variables_and_structs_at_any_frame() {
  faller -O0
  exits 0 framelock why jump.replay steps --at 1
  in_order 'frame 1:' 'steps from 0 to 1' "at $(place count main)"
  never_says vy
  exits 0 framelock why jump.replay hero --at 45
  in_order 'hero.vy from 512 to 544' 'hero.vy from 544 to 512' "at $(place capped apply_gravity)" \
    'hero.y from' 'hero.grace is not written; it stays 0'
  exits 0 framelock why jump.replay --at 2
  in_order 'vy from 0.125 to 0.25' 'y from 0.125 to 0.375'
}

test_it_looks_at_the_chosen_console() {
  faller -O0
  replay pair 'players 2' '3 - | -' '1 - | A' '2 - | -'
  exits 0 framelock why pair.replay vy --at 4 --player 2
  in_order 'frame 4, player 2:' "at $(place jump jump)"
  exits 0 framelock why pair.replay vy --at 4
  never_says 'in jump'
  exits 2 framelock why pair.replay --at 4 --seat 3
  complains 'there is no player 3'
}

test_it_gives_the_stack_of_a_crash() {
  faller -O0
  change 's/hero.vy = -256;/__builtin_trap();/' -O0
  exits 0 framelock why jump.replay
  in_order 'frame 5' "at $(place jump jump)" "from $(place 'call jump' update)"
  exits 0 framelock why jump.replay vy --at 4
  exits 1 framelock why jump.replay vy --at 6
  prints 'crashed in jump'
}

test_it_quotes_no_source_that_has_changed_and_no_control_character() {
  faller -O0
  change $'s,/\\*count\\*/,& /* \033[2J */,' -O0
  exits 0 framelock why jump.replay steps --at 1
  prints '++steps;'
  never_says $'\033'
  touch -d '+1 minute' game.c
  exits 0 framelock why jump.replay steps --at 1
  never_says '++steps;'
  prints 'game.c is not quoted, as it has changed since the build'
  rm game.c
  exits 0 framelock why jump.replay steps --at 1
  prints 'is not quoted, as it is not where it was built'
}

test_a_long_line_of_source_is_cut_between_characters_and_a_tab_is_blank() {
  faller -O0
  change "s,/\*count\*/,&\t/* $(printf 'é%.0s' {1..20}) $(printf '跳%.0s' {1..120}) */," -O0
  exits 0 framelock why jump.replay steps --at 1
  prints 'é 跳跳跳'
  never_says "\\"
}

test_bad_input_is_named() {
  faller
  exits 2 framelock why jump.replay
  complains 'it passes'
  exits 2 framelock why jump.replay --at 46
  complains 'it has no frame 46; its last is 45'
  exits 2 framelock why jump.replay stpes --at 1
  complains "did you mean 'steps'"
  exits 2 framelock why jump.replay cpu --at 1
  complains 'is in no memory'
  bystander
  exits 2 framelock why bystander.replay --at 1
  complains 'only a game with a rom'
  arm-none-eabi-objcopy -O binary game.elf game.gba
  echo 'rom = "game.gba"' >game.toml
  exits 2 framelock why jump.replay --at 1
  complains "needs the game's ELF"
  game_file '[watch]' 'steps = { symbol = "steps", type = "s32" }'
  build_game -g0
  exits 0 framelock why jump.replay --at 1
  prints ' in main'
  complains 'add -g'
}

run_tests
