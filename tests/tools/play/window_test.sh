#!/usr/bin/env bash
# `framelock-gba play`, `host` and `join` in a real window, with real key presses.

source tests/net/serving.sh
gba=$PWD/tools/cli/gba/framelock-gba
walker=$PWD/tests/tools/machines/rom/walker-O2.elf

export HOME=$TEST_TMPDIR SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw

Xvfb -displayfd 3 -screen 0 1024x768x24 -nolisten tcp -noreset 3>"$TEST_TMPDIR/display" &
screen=$!
trap 'kill $screen' EXIT
eventually test -s "$TEST_TMPDIR/display"
DISPLAY=:$(<"$TEST_TMPDIR/display")
export DISPLAY

find_window() { window=$(xdotool search --onlyvisible --name "^framelock: $1" 2>/dev/null); }
title_is() { eventually find_window "$1"; }
match_is_won() { [[ $("$framelock" run matches/*.match 2>/dev/null) == *,won,* ]]; }

# start_playing FIRST_TITLE ARG...
start_playing() {
  printf '..........\n..........\n.1.......G\n##########\n' >run.level
  echo 'model = "momentum"' >feel.toml
  "$gba" play "${@:2}" >log 2>&1 &
  game=$!
  trap 'kill $game 2>/dev/null || true' EXIT
  title_is "$1"
  xdotool windowfocus --sync "$window"
}

test_a_run_to_the_goal_is_heard_and_recorded_and_ctrl_c_keeps_it() {
  start_playing playing --level run.level --tuning feel.toml --record out/run.replay
  xdotool windowsize --sync "$window" 500 400
  xdotool keydown Right
  title_is won
  xdotool keyup Right
  eventually grep -qP '[^\x00]' sound.raw
  kill -INT $game
  finish $game
  exits 0 cat out/run.replay
  prints "level ../run.level"
  prints " RIGHT"
  prints "expect status == won"
  exits 0 "$framelock" bless out
  exits 0 "$gba" verify out
}

test_a_frozen_game_steps_one_frame_with_the_keys_that_were_tapped() {
  start_playing playing --level run.level --record run.replay
  xdotool key p
  title_is frozen
  local frame
  frame=$(xdotool getwindowname "$window" | tr -dc 0-9)
  xdotool key x n Left n n
  title_is "frozen at frame $((frame + 3))$"
  xdotool key Escape
  finish $game
  same "$(tail -n 3 run.replay)" $'1 A\n1 LEFT\n1 -'
}

test_saving_a_file_restarts_the_game_or_shows_what_is_wrong() {
  start_playing playing --level run.level --tuning feel.toml
  printf 'model = "momentum"\ngravty = 1\n' >feel.toml
  title_is error
  eventually grep -q "feel.toml:2:" log
  echo 'model = "runner"' >new.toml && mv new.toml feel.toml
  # Only the runner gets there with no key held.
  title_is won
  kill -TERM $game
  finish $game
}

test_a_built_in_level_is_recorded_from_the_menu() {
  start_playing menu --record run.replay
  xdotool key Return
  title_is playing
  xdotool key Return
  title_is paused
  xdotool key Escape
  finish $game
  exits 0 "$framelock" bless run.replay
}

test_two_linked_consoles_share_a_window_and_each_has_its_own_keys() {
  start_playing playing --level run.level --tuning feel.toml --players 2 --record run.replay
  xdotool keydown Right keydown d keydown w
  title_is won
  xdotool keyup Right keyup d keyup w key Escape
  finish $game
  exits 0 cat run.replay
  prints "RIGHT | RIGHT+A"
  prints "expect p2.status == won"
  exits 0 "$framelock" bless run.replay
}

test_a_users_rom_is_recorded_after_its_set_up_and_reloaded_when_it_is_rebuilt() {
  cp "$walker" hop.elf
  printf 'rom = "hop.elf"\nsetup = "start.replay"\n[watch]\nx = "hero.pos.x"\n' >game.toml
  echo '1 START' >start.replay
  start_playing playing --game game.toml --record run.replay
  xdotool key Left
  eventually grep -qs LEFT run.replay
  cp -f "$walker" hop.elf
  eventually grep -q restarted log
  xdotool key p Right n Right n
  title_is frozen
  xdotool key Escape
  finish $game
  # Two steps of 384 from 4096.
  echo 'expect x == 4864' >>run.replay
  exits 0 "$framelock" run run.replay
  grep -q LEFT run.replay.~1~
}

test_a_killed_window_has_recorded_its_play_and_a_restart_kept_the_take_before() {
  start_playing playing --level run.level --record run.replay
  xdotool key z
  eventually grep -qs ' B$' run.replay
  xdotool key r
  eventually test -e run.replay.~1~
  xdotool key s
  eventually grep -q ' R$' run.replay
  kill -KILL $game
  exits 0 "$framelock" bless run.replay
  grep -q ' B$' run.replay.~1~
  exits 1 grep -q ' B$' run.replay
}

test_a_replay_is_sought_stepped_back_and_taken_over() {
  printf 'level run.level\ntuning momentum\n300 LEFT\n' >old.replay
  start_playing "ended at frame 300" --replay old.replay --at 0:05 --record new.replay
  xdotool key p bracketleft comma comma
  title_is "frozen at frame 238 of 300"
  xdotool key x n
  title_is "frozen at frame 239 of 239"
  xdotool key Escape
  finish $game
  same "$(tail -n 2 new.replay)" $'238 LEFT\n1 A'
}

test_a_window_hosts_a_room_and_shows_ping_and_rollback() {
  printf '..........\n..........\n.1.......G\n##########\n' >run.level
  printf 'level run.level\ntuning momentum\nplayers 2\n100000 - | LEFT\n' >guest.replay
  serve --matches matches
  launch host "$gba" host "$address" --level run.level --tuning momentum --record run.replay
  title_is "room $(await host '^room ')"
  xdotool windowfocus --sync "$window" keydown Right
  launch guest "$gba" join "$address" "$(await host '^room ')" --inputs guest.replay
  title_is "player 1, ping [1-9][0-9]* ms, rollback [0-8]"
  eventually match_is_won
  xdotool keyup Right key Escape
  ends host 0
  await guest "player 1 left at frame" >/dev/null
  exits 0 "$framelock" bless run.replay
}

test_start_after_a_race_goes_back_to_the_room_for_the_next_level() {
  printf '..........\n..........\n.1.......G\n##########\n' >run.level
  printf '..........\n..........\n...1.....G\n##########\n' >next.level
  printf 'level next.level\ntuning momentum\nplayers 2\n5 - | -\n' >guest.replay
  serve
  launch host "$gba" host "$address" --level run.level --level next.level --tuning momentum
  code=$(await host '^room ')
  title_is "room $code"
  xdotool windowfocus --sync "$window" keydown Right
  exits 0 "$gba" join "$address" "$code" --inputs guest.replay
  complains "another level or tuning"
  eventually match_is_won
  xdotool keyup Right key Return
  await host 'game 2 starts' >/dev/null
  exits 0 "$gba" join "$address" "$code" --inputs guest.replay
  xdotool key Escape
  ends host 0
  exits 0 "$framelock" import matches/*-2.match --level next.level --tuning momentum -o next.replay
}

test_r_starts_a_room_of_a_rom_over() {
  printf 'rom = "%s"\n[watch]\nx = "hero.pos.x"\n' "$walker" >game.toml
  printf 'game game.toml\nplayers 2\n5 - | -\n' >guest.replay
  serve
  launch host "$gba" host "$address" --game game.toml
  code=$(await host '^room ')
  title_is "room $code"
  xdotool windowfocus --sync "$window"
  exits 0 "$gba" join "$address" "$code" --inputs guest.replay
  xdotool key r
  await host 'game 2 starts' >/dev/null
  exits 0 "$gba" join "$address" "$code" --inputs guest.replay
  xdotool key Escape
  ends host 0
  exits 0 "$framelock" import matches/*-2.match --game game.toml -o next.replay
}

has_progress() { [[ -s $1 && $(head -c 1 "$1") != z ]]; }

# make_progress FILE ARG...: the walker counts the frames of DOWN in the first byte of its save.
make_progress() {
  printf 'game game.toml\nplayers 2\n5 - | -\n' >guest.replay
  launch host "$gba" host "$address" --game game.toml "${@:2}"
  code=$(await host '^room ')
  title_is "room $code"
  xdotool windowfocus --sync "$window"
  exits 0 "$gba" join "$address" "$code" --inputs guest.replay
  xdotool key Down
  eventually has_progress "$1"
}

test_link_play_keeps_progress_but_never_in_the_game_files_save() {
  printf '%s\n' "rom = '$walker'" 'save = "fixed.sav"' 'setup = "start.replay"' '[watch]' \
    'x = "hero.pos.x"' >game.toml
  printf '1 START\nwait x > 0\n' >start.replay
  printf 'z-fixed' >fixed.sav
  printf 'z-mine' >mine.sav
  printf 'other' >walker-O2-progress.sav
  serve
  make_progress mine.sav --save mine.sav
  kill -KILL "${pids[host]}"
  ends host 137
  same "$(head -c 6 mine.sav | tail -c 5) $(cat mine.sav.~1~)" '-mine z-mine'
  make_progress walker-O2-progress-2.sav --save fixed.sav
  xdotool key Escape
  ends host 0
  said host 'wrote walker-O2-progress-2.sav'
  same "$(cat fixed.sav walker-O2-progress.sav)" 'z-fixedother'
}

run_tests
