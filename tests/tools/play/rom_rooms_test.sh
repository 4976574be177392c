#!/usr/bin/env bash
# Rooms that play a user's ROM: real emulators in separate processes, through a real server.

source tests/net/serving.sh

readonly gba=$PWD/tools/cli/gba/framelock-gba lossy_proxy=$PWD/tests/net/lossy_proxy roms=$PWD/tests/tools/machines/rom
unset DISPLAY WAYLAND_DISPLAY

# write_game INPUTS: each console opens its port in the set-up, and then hears the other's d-pad.
write_game() {
  cp "$roms/link.elf" .
  echo '1 B | B' >open.replay
  printf '%s\n' 'rom = "link.elf"' 'setup = "open.replay"' '[watch]' 'sum = "link.sum"' \
    'first = "link.heard[0]"' 'second = "link.heard[1]"' >game.toml
  printf 'game game.toml\nplayers 2\n%b\n' "$1" >a.replay
}

host() {
  launch p1 "$gba" host "$address" --game game.toml --players 2 --inputs a.replay "$@"
  code=$(await p1 '^room ')
}

match_has_more_bytes_than() { (($(cat matches/*.match | wc -c) > $1)); }

plays_as_written() {
  exits 0 "$framelock" run a.replay
  output >written.csv
  for recording; do
    "$framelock" run "$recording" >played.csv
    exits 0 "$framelock" diff written.csv played.csv
  done
}

test_a_game_on_a_bad_connection_is_recorded_and_imported_as_it_was_written() {
  write_game "$(printf '%.0s7 RIGHT | UP\\n5 LEFT | -\\n3 - | DOWN\\n' {1..8})"
  printf 'first' >mine.sav
  printf 'second' >theirs.sav
  serve
  launch line "$lossy_proxy" "${address##*:}"
  address=$(await line '^listening on ')
  host --delay 1 --save mine.sav --share-save --record host.replay
  launch watcher "$gba" join "$address" "$code" --game game.toml --watch --record watched.replay
  await watcher 'you are watching' >/dev/null
  launch p2 "$gba" join "$address" "$code" --game game.toml --inputs a.replay --save theirs.sav --share-save
  for player in p1 p2 watcher; do ends $player 0; done
  stop_server

  exits 0 "$framelock" verify matches
  prints "skipped: it needs its ROM, link.elf"
  exits 2 "$framelock" import matches/*.match -o b.replay
  complains "it is a game of link.elf; give that with --game"
  exits 2 "$framelock" import matches/*.match --game "$roms/walker-O2.gba" -o b.replay
  complains "it was played with another ROM"
  printf 'my own' >b.p1.sav
  exits 0 "$framelock" import matches/*.match --game game.toml -o b.replay
  same "$(grep '^save' b.replay)" 'save b-2.p1.sav | b.p2.sav'
  same "$(cat b.p1.sav b-2.p1.sav b.p2.sav mine.sav)" 'my ownfirstsecondfirst'
  plays_as_written b.replay host.replay watched.replay
}

test_a_save_is_sent_with_a_notice_and_reaches_no_watcher_and_a_script_leaves_it_alone() {
  printf 'game %s\nplayers 2\n9 DOWN | DOWN\n' "$roms/walker-O2.gba" >a.replay
  printf 'mine' >mine.sav
  serve
  launch p1 "$gba" host "$address" --inputs a.replay --save mine.sav
  code=$(await p1 '^room ')
  said p1 "your save, mine.sav, is sent to the other players and to the server"
  exits 2 "$gba" join "$address" "$code" --game "$roms/walker-O2.gba" --watch
  complains "did not give --share-save"
  exits 0 "$gba" join "$address" "$code" --inputs a.replay
  ends p1 0
  same "$(echo ./*.sav*) $(cat mine.sav)" './mine.sav mine'
}

test_killed_players_and_watchers_keep_what_they_had_recorded() {
  write_game '1200 RIGHT | UP'
  serve
  host --record host.replay
  launch watcher "$gba" join "$address" "$code" --game game.toml --watch --record watched.replay
  launch p2 "$gba" join "$address" "$code" --inputs a.replay
  local name
  eventually test -e host.replay -a -e watched.replay
  kill -KILL "${pids[p1]}" "${pids[watcher]}"
  for name in host watched; do
    exits 0 "$framelock" run $name.replay
    same "$(tail -n 1 $name.replay | cut -d ' ' -f 2-)" 'RIGHT | UP'
  done
}

test_a_killed_player_takes_the_seat_again() {
  write_game "$(printf '%.0s40 RIGHT | UP\\n20 LEFT | -\\n' {1..4})"
  serve
  host
  launch p2 "$gba" join "$address" "$code" --inputs a.replay
  await p2 started >/dev/null
  eventually match_has_more_bytes_than 400
  kill -STOP "${pids[p1]}"
  kill -KILL "${pids[p2]}"
  ends p2 137
  launch p2 "$gba" join "$address" "$code" --inputs a.replay --record again.replay
  kill -CONT "${pids[p1]}"
  ends p1 0
  ends p2 0
  said p2 "took the seat again"
  plays_as_written again.replay
}

test_a_script_may_skip_the_set_up_only_if_there_is_none() {
  write_game 'setup none\n1 B | B\n9 RIGHT | UP'
  serve
  exits 2 "$gba" host "$address" --inputs a.replay
  complains "a room plays the game's set-up first, and this replay skips it"
  sed --in-place '/^setup/d' game.toml
  host --record host.replay
  launch p2 "$gba" join "$address" "$code" --inputs a.replay
  for player in p1 p2; do ends $player 0; done
  plays_as_written host.replay
}

test_a_script_that_changes_buttons_within_a_video_frame_is_refused() {
  printf '%s\n' "rom = '$roms/walker-odd.elf'" 'tick = "keys"' >game.toml
  printf 'game game.toml\nplayers 2\n4 - | -\n2 - | A\n' >a.replay
  serve
  exits 2 "$gba" host "$address" --inputs a.replay
  complains "a.replay: frame 5 changes buttons within one video frame"
}

test_another_game_is_refused_by_name() {
  write_game '9 - | -'
  serve
  host
  exits 2 "$gba" join "$address" "$code" --game "$roms/walker-O2.gba" --watch
  complains "the room plays with another ROM: link.elf ("
  exits 2 "$gba" join "$address" "$code" --game link.elf --inputs a.replay
  complains "another set-up"
  exits 2 "$gba" join "$address" "$code" --watch
  complains "give your own copy of it with --game: link.elf"
  head -c 200000 /dev/zero >big.sav
  exits 2 "$gba" join "$address" "$code" --inputs a.replay --save big.sav
  complains "big.sav"
}

test_a_desync_names_its_frame_and_console_and_the_match_shows_who_is_right() {
  write_game '90 RIGHT | UP'
  # Games that differ only in what a watch means, which no digest covers.
  printf 'set p2.sum = 5\n1 B | B\n' >open.replay
  sed 's/"link.sum"/"link.errors"/' game.toml >other.toml
  serve
  host
  launch p2 "$gba" join "$address" "$code" --game other.toml --inputs a.replay
  for player in p1 p2; do
    ends $player 1
    said $player "desync at frame 1 on console 2"
  done
  "$framelock" import matches/*.match --game game.toml -o b.replay &>import.log || true
  said import "this one agrees with player 1's"
}

run_tests
