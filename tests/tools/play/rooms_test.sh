#!/usr/bin/env bash
# `framelock-gba host` and `join`: real ROMs in separate processes, through a real server.

source tests/net/serving.sh

readonly gba=$PWD/tools/cli/gba/framelock-gba lossy_proxy=$PWD/tests/net/lossy_proxy
readonly derby=$PWD/replays/players/derby-race.replay

write_replay() {
  printf '........\n........\n.1.2.3.G\n########\n' >a.level
  printf 'level a.level\ntuning momentum\n%b\n' "$1" >a.replay
}

# seat COUNT REPLAY [HOST_ARG...]: starts players p1 to pCOUNT.
seat() {
  launch p1 "$gba" host "$address" --inputs "$2" "${@:3}"
  code=$(await p1 '^room ')
  for ((player = 2; player <= $1; ++player)); do
    launch "p$player" "$gba" join "$address" "$code" --inputs "$2"
    await "p$player" 'you are player' >/dev/null
  done
}

has_played() {
  local frame
  frame=$(last_frame matches/*.match 2>/dev/null) && ((frame >= $1))
}

test_four_roms_race_on_a_bad_connection_and_the_match_becomes_a_regression_test() {
  serve
  launch line "$lossy_proxy" "${address##*:}"
  address=$(await line '^listening on ')
  seat 4 "$derby"
  eventually has_played 30
  # While one player is held still, the race cannot end before the others have resumed.
  kill -STOP "${pids[p4]}"
  kill -USR1 "${pids[line]}"
  await p1 resumed >/dev/null
  kill -CONT "${pids[p4]}"
  for player in p1 p2 p3 p4; do
    ends $player 0
    said $player resumed
  done
  stop_server

  "$framelock" run matches/*.match >played.csv
  exits 0 "$framelock" diff "${derby%.replay}.golden.csv" played.csv
  exits 0 "$framelock" bless matches
  exits 0 "$framelock" verify matches
  exits 1 "$framelock" verify matches --set momentum.gravity=700 --set friction.gravity=0.2
  exits 0 "$framelock" import matches/*.match -o race.replay
  exits 0 "$framelock" bless race.replay
}

test_every_frame_is_played_as_written_whatever_the_delay() {
  write_replay 'players 2\n1 A+START | LEFT+SELECT\n50 RIGHT | RIGHT\n9 START+SELECT | START\n1 B | L+R'
  "$framelock" run a.replay >written.csv
  for delay in 0 10; do
    serve --matches $delay
    seat 2 a.replay --delay $delay --record host$delay.replay
    ends p1 0
    ends p2 0
    said p2 "started with an input delay of $delay"
    said p2 "the server confirmed 61 of 61 frames; ping"
    stop_server
    for recording in "$delay"/*.match host$delay.replay; do
      "$framelock" run "$recording" >played.csv
      exits 0 "$framelock" diff written.csv played.csv
    done
  done
}

test_the_others_play_on_when_one_is_killed() {
  write_replay 'players 3\n600 LEFT | LEFT | LEFT'
  serve
  seat 3 a.replay
  eventually has_played 30
  kill -KILL "${pids[p3]}"
  ends p1 0
  ends p2 0
  local frame
  frame=$(await p1 'player 3 dropped at frame')
  said p2 "player 3 dropped at frame $frame"
  exits 0 "$framelock" run matches/*.match
  same "$(output | grep -m 1 -E '^[0-9]+,3,-,' | cut -d , -f 1)" "$frame"
}

test_a_killed_host_takes_the_seat_again_and_a_latecomer_watches_it_all() {
  write_replay 'players 2\n60 RIGHT | LEFT\n60 LEFT+A | RIGHT\n120 RIGHT | A'
  "$framelock" run a.replay >written.csv
  serve
  seat 2 a.replay
  eventually has_played 30
  kill -KILL "${pids[p1]}"
  ends p1 137
  launch watcher env -u DISPLAY -u WAYLAND_DISPLAY "$gba" join "$address" "$code" --watch --record watched.replay
  await watcher 'you are watching' >/dev/null
  launch p1 "$gba" join "$address" "$code" --inputs a.replay --record again.replay
  for player in p1 p2 watcher; do ends $player 0; done
  said p1 "you are player 1 of 2"
  for recording in matches/*.match again.replay watched.replay; do
    "$framelock" run "$recording" >played.csv
    exits 0 "$framelock" diff written.csv played.csv
  done
}

test_an_invite_for_a_watcher_takes_no_seat() {
  write_replay 'players 2\n9 RIGHT | LEFT'
  serve
  launch p1 "$gba" host "$address" --inputs a.replay
  launch watcher env -u DISPLAY -u WAYLAND_DISPLAY "$gba" join "$(await p1 '^invite ')/watch"
  await watcher 'you are watching' >/dev/null
}

test_scripted_players_say_why_when_the_server_is_killed() {
  write_replay 'players 2\n100000 LEFT | A'
  serve
  seat 2 a.replay
  eventually has_played 30
  kill -KILL "${pids[server]}"
  for player in p1 p2; do
    ends $player 1
    said $player "lost the server"
  done
  exits 0 "$gba" verify matches
}

test_a_player_who_gets_no_seat_is_told_why() {
  serve
  write_replay '5 A'
  exits 2 "$gba" host "$address" --inputs a.replay
  complains "a room needs 2 to 4 players"
  exits 2 "$gba" join "$address" 0000-0000-0000 --inputs a.replay
  complains "there is no room with that code"
  exits 2 "$gba" join "$address" ../x --inputs a.replay
  complains "a code is 12 letters and digits"

  launch p1 "$gba" host "$address" --inputs "$derby"
  exits 2 "$gba" join "$address" "$(await p1 '^room ')" --inputs a.replay
  complains "the inputs have no column for player 2"
  kill -INT "${pids[p1]}"
  ends p1 1
  said server "player 1 left"
}

run_tests
