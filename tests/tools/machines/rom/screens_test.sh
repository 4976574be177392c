#!/usr/bin/env bash
# Picture goldens.

source tests/tools/machines/rom/tiny_games.sh

png() { python3 "$root/tests/tools/machines/rom/png_tool.py" "$@"; }
settings() { game_file 'setup = "start.replay"' "$@" '[watch]' 'x = { path = "hero.pos.x", scale = 256 }'; }

# The pictures are of frames 10, 20 and 24.
blessed() {
  hopper
  echo '1 START' >start.replay
  settings 'screens = 10'
  replay a '24 RIGHT'
  exits 0 framelock bless .
}

test_the_golden_shows_each_frame_that_is_asked_for_as_its_row_has_it() {
  blessed
  same "$(png size a.golden.png)" '240 480'
  # After 10 frames the hero's red square starts at x = 31.
  same "$(png pixel a.golden.png 30 112) $(png pixel a.golden.png 31 112)" '000000 ff0000'
  settings
  replay b '2 RIGHT' screen '3 RIGHT' screen screen '1 -'
  exits 0 framelock bless b.replay
  same "$(png size b.golden.png)" '240 320'
  same "$(png pixel b.golden.png 22 272) $(png pixel b.golden.png 23 272)" '000000 ff0000'
}

test_one_golden_serves_fast_and_slow_builds_and_none_rewrites_it() {
  blessed
  local before flags
  before=$(snapshot_of_goldens)
  # The last two read the keys, or move the sprite, in the middle of the screen.
  for flags in -Os '-O2 -flto' -DPOLLS -DWORK_BEFORE_KEYS=3000 -DWORK=3000; do
    # shellcheck disable=SC2086
    hopper $flags
    exits 0 framelock verify .
    exits 0 framelock bless .
    same "$(snapshot_of_goldens)" "$before"
  done
}

test_a_change_of_pictures_alone_is_told_as_such_with_its_pixels() {
  blessed
  hopper -DWRONG_SPRITE
  exits 1 framelock verify . --json results.json --junit results.xml
  prints 'frame 10 of 24: only the pictures changed (3 of 3)'
  prints 'frame 10: 32 pixels differ in the box [32, 112, 6, 8]'
  prints 'the code changed'
  prints 'framelock bless --screens a.replay'
  same "$(jq -c '.replays[0].screens | [.only_change, .differences[0]]' results.json)" \
    '[true,{"frame":10,"player":1,"pixels":32,"box":[32,112,6,8]}]'
  xmllint --xpath 'string(//failure)' results.xml | grep -q '32 pixels' || fail "JUnit lacks it"
}

test_bless_screens_accepts_nothing_else() {
  blessed
  replay b '24 LEFT'
  exits 0 framelock bless .
  cp b.golden.png old.png
  local trace
  trace=$(goldens)
  hopper -DWRONG_SPRITE
  replay b '25 LEFT'
  exits 1 framelock bless . --screens
  prints 'wrote a.golden.png'
  same "$(goldens)" "$trace"
  cmp b.golden.png old.png
  exits 0 framelock verify a.replay
}

test_screen_ignore_hides_only_its_boxes() {
  blessed
  hopper -DWRONG_SPRITE
  settings 'screens = 10' 'screen_ignore = [[0, 112, 240, 4], [0, 116, 64, 4]]'
  exits 0 framelock verify .
  settings 'screens = 10' 'screen_ignore = [[0, 112, 240, 7]]'
  exits 1 framelock verify .
  prints '4 pixels differ in the box [32, 119, 6, 1]'
  settings 'screens = 10' 'screen_ignore = [[0, 0, 240, 80], [0, 80, 240, 80]]'
  exits 2 framelock verify .
  complains 'covers the whole screen'
}

test_pixels_compare_however_the_png_was_saved() {
  blessed
  cp a.golden.png first.png
  for form in plain deep interlaced; do
    cp first.png a.golden.png
    png "$form" a.golden.png
    exits 0 framelock bless .
    prints '0 blessed, 1 unchanged'
  done
}

test_rich_scenery_that_pictures_share_is_stored_once() {
  source_of_game '
int main(void) {
  uint32_t noise = 1;
  for (int i = 0; i < 256; ++i) HALF(0x05000000 + 2 * i) = i * 127;
  for (int i = 0; i < 19200; ++i) HALF(0x06000000 + 2 * i) = (noise = noise * 1664525 + 1013904223) >> 16;
  HALF(0x04000000) = 0x404;
  for (;;) { vsync(); if (keys() & A) HALF(0x06000000) = ~HALF(0x06000000); }
}'
  build_game
  game_file 'screens = 1'
  replay a '20 -'
  exits 0 framelock bless .
  # Twenty screens of noise would take 768,000 bytes.
  (($(stat --format %s a.golden.png) < 100000)) || fail "it has $(stat --format %s a.golden.png) bytes"
  replay a '19 -' '1 A'
  exits 1 framelock verify .
  prints 'frame 20: 2 pixels differ in the box [0, 0, 2, 1]'
}

test_a_damaged_or_wrongly_sized_png_is_an_error_that_names_it() {
  blessed
  cp a.golden.png first.png
  for bytes in 0 20 100 -4; do
    head -c "$bytes" first.png >a.golden.png
    exits 2 framelock verify .
    complains 'a.golden.png: is not a whole PNG'
    exits 2 framelock bless .
  done
  echo 'version https://git-lfs.github.com/spec/v1' >a.golden.png
  exits 2 framelock verify .
  complains 'git lfs pull'
  for size in '239 480' '240 479' '240 320'; do
    cp first.png a.golden.png
    # shellcheck disable=SC2086
    png crop a.golden.png $size
    exits 2 framelock verify .
    complains "a.golden.png: is ${size/ / by } pixels, and its replay has 3 pictures"
  done
  exits 0 framelock bless . --screens
  cmp a.golden.png first.png
}

test_a_golden_that_is_missing_or_unused_is_no_pass_in_silence() {
  blessed
  settings
  exits 0 framelock verify .
  prints 'its .golden.png is not checked'
  exits 1 framelock verify . --strict
  settings 'screens = 10'
  mv a.golden.png gone.golden.png
  exits 1 framelock verify .
  prints 'it has no golden of its pictures'
  complains 'gone.golden.png is an orphaned golden'
}

test_a_rom_with_no_watch_is_held_to_its_last_frame() {
  hopper
  game_file
  replay a '1 START' '9 RIGHT'
  exits 0 framelock bless .
  exits 0 framelock verify . --strict
  # An earlier release wrote such a golden, with no picture.
  rm a.golden.png
  exits 1 framelock verify .
  prints 'it has no golden of its pictures'
  exits 0 framelock bless .
  replay b '1 START' '9 LEFT'
  exits 0 framelock bless b.replay
  cp b.golden.png a.golden.png
  exits 1 framelock verify a.replay
  prints 'frame 10: 128 pixels differ'
  game_file '[watch]' 'x = "hero.pos.x"'
  exits 1 framelock verify b.replay
  prints 'the golden lacks them: x'
  exits 0 framelock bless b.replay
  exits 0 framelock verify b.replay
}

test_linked_consoles_stand_side_by_side() {
  blessed
  replay a 'players 2' '10 RIGHT | LEFT'
  exits 0 framelock bless .
  same "$(png size a.golden.png)" '480 160'
  same "$(png pixel a.golden.png 31 112) $(png pixel a.golden.png 241 112)" 'ff0000 ff0000'
  hopper -DWRONG_SPRITE
  exits 1 framelock verify .
  prints 'frame 10, player 2: 32 pixels differ in the box [2, 112, 6, 8]'
}

test_review_tells_of_pictures_and_of_weaker_settings_after_a_bless() {
  blessed
  settings 'screens = 10' 'always = ["cpu < 50", "bad_accesses == 0"]'
  git init -q . && git add . && git -c user.name=test -c user.email=test@example.org commit -qm first
  hopper -DWRONG_CAMERA
  exits 0 framelock bless . --screens
  exits 0 framelock review . --base HEAD
  prints 'Only pictures changed'
  prints '3 of 3'
  settings 'screens = 12' 'always = "cpu < 90"' 'screen_ignore = [[0, 0, 8, 8]]' 'frames_per_tick = 2'
  exits 0 framelock review . --base HEAD
  for what in 'fewer screens' 'always loosened' 'always removed' 'screen_ignore widened' 'frames_per_tick raised'; do
    prints "$what"
  done
}

test_pictures_are_refused_where_there_can_be_none_or_too_many() {
  blessed
  replay a '40970 -'
  exits 2 framelock verify .
  complains 'more than the limit of 4096 pictures'
  program 'echo x; while read -r _; do echo 1; done'
  replay a '1 -' screen
  exits 2 framelock run a.replay
  complains "a.replay:3: 'screen' is only for a ROM"
}

run_tests
