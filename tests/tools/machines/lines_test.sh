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

test_a_replays_set_up_replaces_the_game_files_and_may_name_its_own() {
  counter
  echo 'setup = "title.replay"' >>game.toml
  echo '1 RIGHT' >title.replay
  mkdir starts
  echo '10 RIGHT' >starts/far.replay
  printf 'setup far.replay\n100 RIGHT\n' >starts/farther.replay
  replay usual '1 -' 'expect x == 1.5'
  replay far 'setup starts/far.replay' '1 -' 'expect x == 15'
  replay farther 'setup starts/farther.replay' '1 -' 'expect x == 165 and frame == 1'
  exits 0 framelock bless .
  prints '3 blessed, 0 unchanged'
  echo '11 RIGHT' >starts/far.replay
  exits 1 framelock verify farther.replay
  prints 'the set-up changed'
  exits 0 framelock cut farther.replay --from 1 -o starts/part.replay
  grep -qx 'setup farther.replay' starts/part.replay || fail "the cut lost its set-up"
}

test_each_set_up_of_a_chain_is_played_once() {
  counter 's/puts("hello from the core")/fputs("played\\n", stderr)/'
  printf '[keys]\nmishap = 7\n' >>game.toml
  echo '1 B' >title.replay
  for name in a b c; do
    printf 'setup title.replay\n1 -\n1 B\n' >"to-$name.replay"
    replay $name "setup to-$name.replay" '1 A'
    replay $name$name "setup to-$name.replay" '2 A'
  done
  exits 0 framelock bless .
  exits 0 framelock verify . --jobs 4
  same "$(grep -c played "$streams/err")" 4
}

test_a_test_that_is_also_a_set_up_stays_a_test() {
  counter
  replay first '2 RIGHT' 'expect x == 3'
  replay second 'setup first.replay' '2 RIGHT' 'expect x == 6'
  exits 0 framelock bless .
  prints '2 blessed'
  echo 'setup = "title.replay"' >>game.toml
  echo '1 -' >title.replay
  exits 2 framelock verify second.replay
  complains 'as a test it starts after title.replay, and as a set-up at power-on'
}

test_set_ups_that_go_round_in_a_circle_are_an_error_and_change_no_golden() {
  counter
  bystander
  replay a '1 A'
  exits 0 framelock bless .
  replay a 'setup a.replay' '1 A'
  spoils_nothing 2 'a.replay:2: a set-up cannot lead back to itself, but a.replay names a.replay'
  replay a 'setup one.setup' '1 A'
  echo 'setup two.setup' >one.setup
  echo 'setup ./one.setup' >two.setup
  spoils_nothing 2 'one.setup names two.setup names one.setup'
  replay a 'setup gone.setup' '1 A'
  spoils_nothing 2 'a.replay:2: gone.setup: cannot be read'
}

test_status_and_always_are_for_each_player_of_any_game() {
  counter
  printf 'always = ["x < 6"]\n[status]\nwon = "x > 2"\ndead = "presses > 0"\n' >>game.toml
  replay a 'players 2' '2 A | RIGHT' '9 - | RIGHT'
  exits 1 framelock run a.replay
  same "$(column status | cut -d' ' -f1-4)" 'dead playing dead won'
  says 'game.toml:2: always p2.x < 6, but p2.x is 6 after frame 4'
  exits 0 framelock solve game.toml -o won.replay
  exits 0 framelock run won.replay
  same "$(column status)" 'playing won'
  program 'echo n; awk "{ print NR }"' '[status]' 'won = "n >= 2"'
  replay a '3 -'
  exits 0 framelock run a.replay
  same "$(column status)" 'playing won won'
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
  replay title '1 A' 'expect x == 0'
  exits 2 framelock run a.replay
  complains "title.replay:3: a set-up holds only input, 'wait' and 'set' lines"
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
