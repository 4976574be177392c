#!/usr/bin/env bash
# Searches that set out from a replay: solve --from, solve --like and beatable.
source tests/tools/machines/rom/tiny_games.sh

# A runner starts at x = 12, and goes 1 px a frame. It must jump the pit.
course() {
  printf '%s\n' '.1............G' '#######..######' >course.level
  printf '%s\n' 'level course.level' 'tuning runner' "$@" >played.replay
}

# A door opens to a code that no search would find. The hero must then stand at x = 30 to press A,
# and dies past x = 40. Its speed is a key.
vault() {
  source_of_game '
volatile int x, step, won, speed = 1;
static const short code[] = {UP, UP, DOWN, B, L, R, DOWN, UP, L, B, B, R};
int main(void) {
  for (int last = 0, now;; last = now) {
    vsync();
    now = keys();
    if (step < 12) {
      if (now && !last) step = now == code[step] ? step + 1 : 0;
    } else {
      if (now & RIGHT) x += speed;
      won = (now & A) && x == 30;
    }
  }
}'
  build_game
  game_file "$@" '[watch]' 'x = "x"' 'step = "step"' 'won = "won"' \
    '[keys]' 'speed = "speed"' '[status]' 'won = "won == 1"' 'dead = "x > 40"'
}

# It takes 24 frames.
code() { printf '1 %s\n1 -\n' UP UP DOWN B L R DOWN UP L B B R; }

# It wins on frame 55, and then walks on to its death.
winner() { replay "$1" "$(code)" '30 RIGHT' '1 A' '20 RIGHT'; }

check() { printf '%s\n' 'game game.toml' "$@" >vault.check; }
inputs() { grep '^[0-9]' "$1"; }

test_solve_goes_on_from_a_replay_and_keeps_all_that_leads_there() {
  vault
  code | head -n 4 >begun.setup
  replay open 'setup begun.setup' 'key speed = 2' "$(code | tail -n +5)" 'expect step == 12' \
    'expect x == 99' 'set x = 4' '3 RIGHT'
  exits 0 framelock solve --from open.replay --goal 'x == 20' --time-limit 3000 -o out/on.replay
  prints 'found a route of 5 frames from the end of open.replay'
  same "$(grep -v '^[0-9#]\|^$' out/on.replay)" "$(printf '%s\n' 'version 1' 'game ../game.toml' \
    'setup ../begun.setup' 'key speed = 2' 'expect step == 12' 'set x = 4' 'expect x == 20')"
  exits 0 framelock bless out
  same "$(tail -n 1 out/on.golden.csv | cut -d, -f1,4)" 28,20
}

test_a_deadline_counts_the_frames_of_the_replay_that_solve_goes_on_from() {
  course '10 -'
  exits 0 framelock solve --from played.replay --goal 'x >= 40 and frame <= 28' --time-limit 3000
  prints 'found a route of 18 frames'
  exits 1 framelock solve --from played.replay --goal 'x >= 40 and frame < 28' --time-limit 3000 \
    --closest near.replay
  prints 'no route found from the end of played.replay'
  same "$(inputs near.replay | head -n 1)" '10 -'
  exits 0 framelock solve course.level --from played.replay --time-limit 3000 -o won.replay
  exits 0 framelock bless won.replay
  exits 0 framelock solve --from won.replay --time-limit 0
  prints 'found a route of 0 frames'
}

test_solve_refuses_a_replay_that_it_cannot_go_on_from() {
  vault
  winner dies
  exits 2 framelock solve --from dies.replay
  complains 'dies.replay: player 1 is dead at its end'
  course '10 -'
  exits 2 framelock solve game.toml --from played.replay
  complains 'it plays another game'
  exits 2 framelock solve course.level --tuning modern --from played.replay
  exits 2 framelock solve --tuning modern --like played.replay
  exits 2 framelock solve --from played.replay --like played.replay
  exits 2 framelock solve --like absent.replay
  exits 2 framelock solve --like played.replay -o played.replay --force
  same "$(inputs played.replay)" '10 -'
}

test_solve_takes_a_winning_replay_as_it_is_up_to_its_win_or_else_retimes_it() {
  vault
  winner win
  exits 0 framelock solve --like win.replay --time-limit 0 -o same.replay
  prints 'the inputs of win.replay win in 55 frames'
  same "$(inputs same.replay)" "$(inputs win.replay | head -n -1)"
  exits 0 framelock solve --like win.replay --set game.speed=2 --time-limit 3000 -o fast.replay
  prints 'the inputs of win.replay, retimed, win in'
  same "$(inputs fast.replay | tail -n 2)" $'15 RIGHT\n1 A'
  exits 0 framelock bless same.replay fast.replay
}

test_solve_searches_afresh_when_no_timing_of_the_replay_wins() {
  course '200 -'
  exits 0 framelock solve --like played.replay --time-limit 3000 -o won.replay
  prints 'the inputs of played.replay do not win, even retimed: player 1 dies on frame'
  prints 'found a route'
  exits 0 framelock solve course.level --tuning runner --set runner.run_speed=2 --like won.replay \
    --time-limit 3000 -o faster.replay
  prints 'the inputs of won.replay'
  exits 0 framelock bless won.replay faster.replay
}

test_a_failed_solve_names_the_replay_to_set_out_from() {
  vault
  exits 1 framelock solve game.toml --time-limit 0
  never_says --like
  replay idle '9 -'
  winner 'the win'
  exits 0 framelock bless .
  exits 1 framelock solve game.toml --time-limit 0
  prints "--like 'the win.replay'"
  prints "--from 'the win.replay'"
}

test_beatable_plays_only_the_replay_whose_golden_wins_and_only_to_the_win() {
  vault
  check beatable 'budget 1'
  exits 1 framelock verify vault.check
  replay a '300 -'
  winner b
  exits 0 framelock bless .
  exits 0 framelock verify vault.check --json alone.json
  prints 'line 2: beatable: the inputs of b.replay win in 55 frames'
  same "$(jq '.replays[0].claims[0].frames_searched' alone.json)" 55
  exits 0 framelock verify vault.check --json drawn.json --report r.html
  cmp alone.json drawn.json
  # Its win is now far from the end of its golden.
  echo '900 -' >>b.replay
  exits 0 framelock bless .
  exits 0 framelock verify vault.check --json long.json
  cmp alone.json long.json
  rm b.golden.csv
  exits 0 framelock verify vault.check
}

test_beatable_retimes_a_replay_the_same_way_on_any_threads_order_or_shard() {
  vault
  mkdir checks
  printf 'game ../game.toml\nkey speed = 2\nbeatable\n' >checks/fast.check
  winner a
  winner b
  exits 0 framelock bless .
  exits 0 framelock verify . --jobs 1 --json one.json
  prints 'the inputs of a.replay, retimed, win in'
  exits 0 framelock verify b.replay checks a.replay --jobs 3 --shard 3/3 --json three.json
  same "$(jq -c '.replays[].claims[]' three.json)" "$(jq -c '.replays[].claims[]' one.json)"
}

test_beatable_plays_the_set_ups_that_lead_to_a_replay() {
  vault 'setup = "idle.setup"'
  echo '5 -' >idle.setup
  replay door 'setup idle.setup' "$(code)"
  replay win 'setup door.replay' '30 RIGHT' '1 A'
  check beatable 'budget 1'
  exits 0 framelock verify vault.check
  prints 'the inputs of win.replay win in 55 frames'
}

test_a_never_is_tried_on_a_replay_after_the_set_ups_that_lead_to_it() {
  vault 'setup = "idle.setup"'
  echo '5 -' >idle.setup
  replay door 'setup idle.setup' "$(code)"
  replay walk 'setup door.replay' '9 RIGHT'
  check 'never x > 0' 'budget 1'
  exits 1 framelock verify vault.check
  prints 'shrunk from walk.replay, which breaks it on frame 25'
}

test_a_replay_wins_a_claim_only_within_its_limits() {
  vault
  replay win "$(code)" 'trace from here' '30 RIGHT' '1 A'
  exits 0 framelock bless .
  check 'beatable status == won and frame <= 55' 'budget 1'
  exits 0 framelock verify vault.check
  check 'beatable status == won and frame < 55' 'budget 1'
  exits 1 framelock verify vault.check
  prints 'the time runs out on frame 54'

  check beatable 'budget 1'
  vault 'buttons = "UP+DOWN+LEFT+RIGHT+A+B+L"'
  exits 1 framelock verify vault.check
  prints 'it ends short of the goal on frame 55'
  vault 'always = ["x != 7"]'
  exits 1 framelock verify vault.check
  prints 'it breaks always x != 7'
  vault
  replay win "$(code)" '45 RIGHT'
  check 'beatable x == 45' 'budget 1'
  exits 1 framelock verify vault.check
  prints 'player 1 dies on frame 65'
}

test_set_lines_keys_and_goldens_prove_nothing() {
  vault
  replay cheat 'set step = 12' '30 RIGHT' '1 A' 'expect status == won'
  replay keyed 'key speed = 30' "$(code)" '1 RIGHT' '1 A' 'expect status == won'
  exits 0 framelock bless .
  check beatable 'budget 1'
  exits 1 framelock verify vault.check
  prints 'the inputs of cheat.replay do not win without its set and key lines'
  exits 1 framelock solve --like cheat.replay --time-limit 0
  exits 1 framelock solve --like keyed.replay --time-limit 0
}

test_a_replay_of_linked_consoles_wins_with_the_inputs_of_both() {
  vault
  replay pair 'players 2' "$(code | sed 's/ / - | /')" '9 - | RIGHT'
  check 'players 2' 'beatable p2.x == 7' 'budget 1'
  exits 0 framelock verify vault.check
  prints 'the inputs of pair.replay win in 31 frames'
  check 'beatable x == 7' 'budget 1'
  exits 1 framelock verify vault.check
}

test_a_watch_that_cannot_be_trusted_is_an_error_and_no_mere_loss() {
  vault
  sed -i 's/^volatile int x, step, won, /int step;\nvolatile int x, won, /' game.c
  build_game
  sed -i '/^x = /d; /^dead/d' game.toml
  winner win
  check 'beatable step == 12'
  exits 2 framelock verify vault.check
  complains 'step cannot be trusted'
}

test_a_game_with_no_position_is_beaten_by_a_replay_alone() {
  vault
  sed -i '/^x = /d; /^dead/d' game.toml
  winner win
  check beatable 'budget 1'
  exits 0 framelock verify vault.check
  replay win '9 -'
  exits 1 framelock verify vault.check
  prints 'a search for a route needs the columns x and y'
}

run_tests
