#!/usr/bin/env bash
# The WebAssembly module under node, against the native programs. The server compares each frame's
# hashes, so a host who hears that all its frames were confirmed has been matched on every one.

source tests/net/serving.sh

readonly gba=$PWD/tools/cli/gba/framelock-gba roms=$PWD/tests/tools/machines/rom here=$PWD/tests/tools/play/web
readonly hardware=$PWD/tests/tools/gba/emulator
readonly a=1 b=2 start=8 right=16 down=128
unset DISPLAY WAYLAND_DISPLAY
export NODE_PATH=/usr/share/nodejs

write_site() {
  exits 0 "$gba" web -o site "$@"
  cp --no-preserve=mode "$here/guest.js" "$here/headless.js" .
  echo '{"type": "module"}' >package.json
}

headless() { node headless.js "$@"; }

# replay_for GAME_LINES FRAMES: the host's d-pad changes several times a second.
replay_for() {
  printf '%b\nplayers 2\n' "$1" >a.replay
  for ((frame = 0; frame < $2; frame += 15)); do printf '7 RIGHT | -\n5 LEFT | -\n3 - | -\n'; done >>a.replay
}

host() {
  serve
  launch host "$gba" host "$address" --inputs a.replay --delay 0 "$@"
  code=$(await host '^room ')
}

# agrees_under_rollback [SAVE]
agrees_under_rollback() {
  exits 0 headless join "$address" "$code" "$@"
  (($(output | sed -n 's/^rollbacks //p') >= 3)) || fail 'the module hardly rolled back'
  ends host 0
  grep -qE 'confirmed ([0-9]{3,}) of \1 frames' host.log || fail "$(cat host.log)"
}

link_game() {
  cp --no-preserve=mode "$roms/link.elf" .
  printf '%s\n' '1 B | B' 'wait p2.transfers >= 9' 'set p2.errors = 12345' >open.replay
  printf '%s\n' 'rom = "link.elf"' 'setup = "open.replay"' '[watch]' 'sum = "link.sum"' \
    'transfers = "link.transfers"' 'errors = "link.errors"' >game.toml
  replay_for 'game game.toml' 240
}

walker_game() {
  cp --no-preserve=mode "$roms/walker-slow.elf" .
  printf '%s\n' '5 -' '1 START' 'wait x == 16' 'set x = 3' >level.setup
  printf '%s\n' 'rom = "walker-slow.elf"' 'setup = "level.setup"' "$@" '[watch]' \
    'x = { path = "current->pos.x", scale = 256 }' 'y = "hero.pos.y"' 'visits = "visits"' \
    'steps = "main::diary.steps"' '[keys]' 'gravity = "tuning.gravity"' >game.toml
}

# last COLUMN: its value at the end of the one replay that was recorded.
last() {
  "$framelock" run ./*-2*.replay | grep -v '^#' |
    awk -F , -v name="$1" 'NR == 1 { while ($++column != name); } END { print $column }'
}

test_a_race_agrees_with_the_server_and_a_window() {
  write_site
  "$framelock" level derby >derby.level
  replay_for 'level derby.level\ntuning modern' 240
  host
  agrees_under_rollback
  exits 0 "$framelock" verify matches
  exits 0 "$framelock" run framelock-*.replay
}

test_linked_consoles_agree_with_a_window_after_a_set_up_and_under_rollback() {
  write_site
  link_game
  head -c 512 /dev/zero >mine.sav
  host --share-rom --record host.replay
  agrees_under_rollback mine.sav
  "$framelock" run host.replay | sed -n '/^[0-9]\{1,2\},/p' >window.csv
  same "$("$framelock" run link-*.replay | sed -n '/^[0-9]\{1,2\},/p')" "$(cat window.csv)"
}

test_a_module_that_starts_otherwise_is_found_out() {
  write_site
  link_game
  host --share-rom
  ALTER=12345,12346 exits 1 headless join "$address" "$code"
  complains 'desync at frame'
  ends host 1
}

test_the_own_rom_and_the_hardware_agree_as_plain_roms() {
  write_site
  exits 0 "$gba" rom -o own.gba
  for rom in own.gba "$hardware/stress.gba" "$hardware/bios_maths.gba"; do
    replay_for "game $rom" 150
    host --share-rom
    agrees_under_rollback
    stop_server
  done
}

test_a_watcher_checks_a_game_of_windows() {
  write_site
  link_game
  host --share-rom
  launch watcher node headless.js watch "$address" "$code"
  await watcher 'you are watching' >/dev/null
  exits 0 "$gba" join "$address" "$code" --inputs a.replay
  ends watcher 0
  exits 0 "$framelock" run link-*.replay
}

test_a_recording_plays_natively_at_the_games_ticks_and_after_its_set_up() {
  for tick in keys 'call end_tick' frame; do
    rm -f ./*.replay
    walker_game "tick = \"$tick\""
    [[ $tick == keys ]] || sed -i 's/^5 -$/120 -/' level.setup
    write_site --game game.toml --set game.gravity=32
    exits 0 headless alone "10:$right,3:$a,5:0"
    prints 'red 18'
    same "$(last x) $(last steps)" '18 10'
    grep -qx 'key gravity = 32' ./*.replay || fail "$(cat ./*.replay)"
  done
}

test_a_save_is_kept_and_goes_with_the_replay() {
  walker_game
  write_site --game game.toml
  exits 0 headless alone "2:0,3:$down,2:0"
  same "$(od -An -N1 -tu1 progress.sav | xargs)" 3
  rm ./*.replay
  exits 0 headless alone "2:0,1:$b,2:0" - progress.sav
  same "$(last visits)" 3
}

test_a_rom_from_the_disk_is_recorded_under_its_name() {
  write_site
  cp --no-preserve=mode "$roms/walker-O2.gba" 'my <b>#1.gba'
  exits 0 headless alone "5:0,2:$start,4:0,6:$right,4:0" 'my <b>#1.gba'
  prints 'red 25'
  exits 0 "$framelock" run my__b__1-*.replay
  exits 1 headless alone 1:0 package.json
  complains 'is not a GBA ROM'
  truncate --size $((32 * 1024 * 1024 + 1)) 'my <b>#1.gba'
  exits 1 headless alone 1:0 'my <b>#1.gba'
  complains 'is over 32 MiB'
}

test_a_site_of_levels_records_a_replay_with_its_level_and_tuning() {
  "$framelock" level meadow >mine.level
  write_site --level mine.level --tuning modern --set momentum.coyote_frames=2
  exits 0 headless alone "60:0,40:$right,20:$((right + a))"
  rm mine.level
  grep -qx 'coyote_frames = 2 .*' framelock-*.toml || fail 'the tuning was lost'
  (($(last frame) > 60)) || fail 'frames were lost'
}

test_what_a_browser_cannot_play_is_refused_with_its_line() {
  walker_game
  echo 'wait steps == 0' >>level.setup
  exits 2 "$gba" web -o site --game game.toml
  complains 'level.setup:5: a browser can use only watches of global variables, and steps is not'
  [[ ! -e site ]] || fail 'a site was written'
  replay_for 'game game.toml' 15
  exits 2 "$gba" host 127.0.0.1:1 --inputs a.replay --share-rom
  complains 'level.setup:5'
  host
  said host 'note: no browser can join'
}

test_a_site_replaces_only_an_earlier_site() {
  mkdir site
  echo mine >site/index.html
  exits 2 "$gba" web -o site
  complains 'choose a folder of its own'
  same "$(ls site) $(cat site/index.html)" 'index.html mine'
  rm site/index.html
  exits 0 "$gba" web -o site
  exits 0 "$gba" web -o site --server https://play.example.org/gba
  grep -qF '"wss://play.example.org/gba/play"' site/site.json || fail "$(cat site/site.json)"
  grep -qF "connect-src 'self' wss://play.example.org;" site/index.html || fail 'the policy lacks the server'
}

run_tests
