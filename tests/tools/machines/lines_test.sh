#!/usr/bin/env bash
# wait, set, and, trace from here, and set-up files.
source tests/tools/machines/games.sh

built_in() {
  printf '........\n........\n........\n.1......\n########\n' >room.level
  printf '%s\n' 'level room.level' 'tuning friction' "$@" >a.replay
}

test_wait_plays_no_buttons_until_every_clause_holds() {
  counter
  replay a '1 RIGHT' 'wait clock >= 3 and half_life < 0.1' 'wait x > 0' '1 LEFT'
  exits 0 framelock run a.replay
  same "$(column buttons)" 'RIGHT - - - LEFT'
}

test_wait_gives_up_after_36000_frames() {
  counter
  replay a 'wait clock == 36000'
  exits 0 framelock run a.replay
  replay a 'wait clock == 36001'
  exits 1 framelock bless .
  says 'waited 36000 frames for clock == 36001, but clock is 36000'
  [[ ! -e a.golden.csv ]]
}

test_an_expect_names_the_clause_that_fails() {
  counter
  replay a 'players 2' '1 RIGHT | LEFT' 'expect mode == AHEAD and p2.x >= 0 and clock == 1'
  exits 1 framelock run a.replay
  complains 'a.replay:4: '
  complains 'but p2.x is -1.5'
}

test_set_writes_a_cores_state_at_any_point() {
  counter
  replay a 'players 2' 'set p2.x = -0.25' '1 - | RIGHT' 'set clock = 4000000000' \
    'set half_life = 3' 'set presses = -128' '1 - | -'
  exits 0 framelock run a.replay
  same "$(column x) $(column presses)" '0 1.25 0 1.25 0 0 -128 0'
  same "$(column clock) $(column half_life)" '1 1 4000000001 4000000001 0.5 0.5 1.5 1.5'
}

test_set_buttons_gives_those_held_before_frame_1() {
  counter
  replay a 'set buttons = A' '1 A' '1 -' '1 A'
  exits 0 framelock run a.replay
  same "$(column presses)" '0 0 1'
  built_in 'set buttons = A' '1 A' 'expect vy >= 0'
  exits 0 framelock run a.replay
  built_in '1 A' 'expect vy < 0'
  exits 0 framelock run a.replay
}

test_a_line_that_makes_no_sense_for_the_game_is_an_error_before_any_row() {
  counter
  local line message
  while IFS='|' read -r line message; do
    replay a '1 A' "$line" '1 A'
    exits 2 framelock run a.replay
    complains "a.replay:3: $message"
    same "$(output)" ''
  done <<'CASES'
set presses = 128|presses must be from -128 to 127
set presses = 0.5|presses must be a whole number
set frame = 3|frame is no part of the state
set mode = ahaed|unknown mode 'ahaed'; did you mean 'ahead'?
set p2.x = 1|there is no player 'p2'
wait clokc > 1|unknown column 'clokc'; did you mean 'clock'?
expect mode > idle|mode can only be compared with == or !=
CASES
}

test_built_in_physics_is_set_only_at_the_start_and_only_to_what_can_be_played() {
  built_in 'set x = 40' 'set y = 16' '1 -' 'expect x == 40' 'wait on_ground == 1' 'expect y == 32'
  exits 0 framelock run a.replay
  built_in '1 -' 'set x = 40' '1 -'
  exits 2 framelock run a.replay
  complains "a.replay:4: with built-in physics, 'set' must stand before the first input"
  built_in 'set y = 38' '1 -'
  exits 2 framelock run a.replay
  complains 'a.replay:3: '
  complains solid
}

test_frame_1_follows_trace_from_here() {
  counter
  replay a '4 RIGHT' 'trace from here' '2 RIGHT' 'expect frame == 2'
  exits 0 framelock run a.replay
  same "$(column frame) $(column x)" '1 2 7.5 9'
}

test_a_longer_set_up_moves_no_golden() {
  counter
  echo 'setup = "title.replay"' >>game.toml
  printf '%s\n' 'wait clock == 5' '2 RIGHT+A' 'set clock = 0' 'set half_life = 1' >title.replay
  replay a '1 A' '1 RIGHT'
  replay b 'players 2' '1 - | RIGHT'
  exits 0 framelock run a.replay
  same "$(column frame) $(column x) $(column presses)" '1 2 3 4.5 1 1'
  exits 0 framelock run b.replay
  same "$(column x)" '3 4.5'
  exits 0 framelock bless .
  [[ ! -e title.golden.csv ]]
  sed -i 's/== 5/== 500/' title.replay
  exits 0 framelock verify .
  prints '2 passed'
  sed -i 's/2 RIGHT/3 RIGHT/' title.replay
  exits 1 framelock verify .
  prints 'the set-up changed'
}

test_a_set_up_is_played_once_for_each_game_and_player_count() {
  counter 's/puts("hello from the core")/fputs("played\\n", stderr)/'
  printf 'setup = "title.replay"\n[keys]\nmishap = 7\n' >>game.toml
  echo '1 B | -' >title.replay
  for name in a b c; do
    replay $name '1 A'
    replay $name$name 'players 2' '1 A | A'
  done
  # Each golden that is written must also be played once from power-on.
  exits 0 framelock bless . --jobs 4
  same "$(grep -c played "$streams/err")" 6
  exits 0 framelock verify . --jobs 4
  same "$(grep -c played "$streams/err")" 2
}

test_a_bad_set_up_is_blamed_on_its_own_line() {
  counter
  echo 'setup = "title.replay"' >>game.toml
  replay a '1 A'
  exits 2 framelock run a.replay
  complains 'game.toml:2: '
  printf '1 A\nexpect x == 0\n' >title.replay
  exits 2 framelock run a.replay
  complains "title.replay:2: a set-up holds only input, 'wait' and 'set' lines"
  printf '1 A\n1 B\n' >title.replay
  exits 1 framelock run a.replay --set game.mishap=1
  complains 'on frame 2 of the set-up (title.replay:2)'
}

test_paths_in_a_game_file_are_relative_to_it() {
  mkdir game replays && cd game
  counter
  echo 'setup = "title.replay"' >>game.toml
  echo '2 RIGHT' >title.replay
  cd ..
  printf 'game ../game/game.toml\n1 -\nexpect x == 3\n' >replays/a.replay
  exits 0 framelock run replays/a.replay
}

run_tests
