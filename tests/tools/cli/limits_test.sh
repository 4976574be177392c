#!/usr/bin/env bash
# Each limit, just over and far over, in too little memory to hold what is refused.
source tests/tools/cli/caps.sh

replay() { printf 'level room.level\ntuning friction\n' && cat; }

map() {
  printf '<map width="%s" height="%s" tilewidth="8" tileheight="8">' "$1" "$2"
  printf '<tileset firstgid="1"><tile id="0" type="solid"/></tileset>'
  printf '<objectgroup><object name="PLAYER" x="4" y="8"/></objectgroup>'
  cat
  printf '</map>'
}

# layer WIDTH HEIGHT BYTES: gzip that swells to so many bytes.
layer() {
  printf '<layer width="%s" height="%s"><data encoding="base64" compression="gzip">' "$1" "$2"
  head -c "$3" /dev/zero | gzip -1 | base64 -w 0
  printf '</data></layer>'
}

test_the_longest_replay_streams() {
  suite
  head -n 2000000 < <(yes $'5 RIGHT\n5 LEFT+A') | replay >long.replay
  same "$(within 64 run long.replay | tail -n 1 | cut -d, -f1)" 10000000
  echo '1 A' >>long.replay
  refused 'long.replay:2000003: the replay is longer than the limit' run long.replay
  replay <<<'4000000000000 A' >long.replay
  refused 'longer than the limit' run long.replay
}

test_a_long_golden_streams() {
  suite
  replay <<<'1000000 RIGHT' >long.replay
  exits 0 within 48 bless long.replay
  exits 0 within 48 verify long.replay
}

test_a_line_has_a_limit() {
  suite
  { repeated '#' 65536 && printf '\n1 A\n'; } | replay >a.replay
  exits 0 within 64 run a.replay
  { repeated '#' 65536 && printf '\r\n1 A\r\n'; } | replay >a.replay
  exits 0 within 64 run a.replay
  { repeated '#' 65537 && printf '\n1 A\n'; } | replay >a.replay
  refused 'a.replay:3: the line is longer' run a.replay
  refused 'the line is longer' level <(yes . | tr -d '\n')
}

test_a_level_that_never_ends_is_refused() {
  refused ':4097: the level is 1 by 4097' level <(yes '#')
  refused 'the level is 4096 by 245' level <(yes "$(repeated '#' 4096)")
  refused 'too many blank lines' level <(yes '')
}

test_a_map_is_measured_before_it_is_decompressed() {
  layer 1000 1000 4000000 | map 1000 1000 >a.tmx
  exits 0 within 64 level a.tmx
  layer 1000 1001 4004000 | map 1000 1001 >a.tmx
  refused 'the limits are' level a.tmx
  layer 8000 8000 256000000 >bomb
  map 8000 8000 <bomb >a.tmx
  refused 'the limits are' level a.tmx
  sed 's/"8000"/"10"/g' bomb | map 10 10 >a.tmx
  refused 'is not 10 by 10 tiles' level a.tmx
}

test_a_map_has_limits_on_its_parts() {
  one=$(layer 1000 1000 4000000)
  for _ in {1..65}; do echo "$one"; done | map 1000 1000 >a.tmx
  refused 'the layers hold more than' level a.tmx
  for depth in 65 200000; do
    { repeated '<group>' $((7 * depth)) && repeated '</group>' $((8 * depth)); } | map 1 1 >a.tmx
    refused 'nested too deeply' level a.tmx
  done
  repeated '<tileset/>' $((10 * 256)) | map 1 1 >a.tmx
  refused 'more than 256 tilesets' level a.tmx
}

# vbm FRAMES: in each of them, one pad holds nothing.
vbm() {
  { printf 'VBM\x1a\x01' && head -c 16 /dev/zero && printf '\x01\x01' && head -c 37 /dev/zero && printf @; } >a.vbm
  truncate --size $((64 + 2 * $1)) a.vbm
}

# bk2 BLANK_LINES FRAMES: the first are in its header.
bk2() {
  { echo 'Platform GBA' && head -n "$1" < <(yes ''); } >Header.txt
  { echo 'LogKey:#A|' && head -n "$2" < <(yes '.|') && echo '[/Input]'; } >'Input Log.txt'
  zip --quiet -1 --move a.bk2 Header.txt 'Input Log.txt'
}

test_a_movie_is_no_longer_than_a_replay() {
  suite
  local options=(--level room.level -o a.replay)
  vbm 10000000
  exits 0 within 128 import a.vbm "${options[@]}"
  prints '10000000 frames'
  for frames in 10000001 40000000; do
    vbm $frames
    refused 'a.vbm: the movie is longer than the limit' import a.vbm "${options[@]}"
  done
  bk2 0 10000001
  refused 'Log.txt:10000002: the movie is longer than the limit' import a.bk2 "${options[@]}"
}

test_a_movie_is_measured_before_it_is_decompressed() {
  suite
  bk2 1048563 1
  exits 0 within 64 import a.bk2 --level room.level -o a.replay
  for lines in 1048564 100000000; do
    bk2 $lines 1
    refused 'Header.txt is over 1 MiB' import a.bk2 --level room.level -o a.replay
  done
  bk2 0 45000000
  refused 'Input Log.txt is over 128 MiB' import a.bk2 --level room.level -o a.replay
}

test_each_kind_of_file_has_a_largest_size() {
  suite
  local -A limits=([tmx]=$((64 << 20)) [toml]=65536 [match]=$((32 << 20)) [sav]=$((1 << 20))
    [bk2]=$((128 << 20)) [vbm]=$((128 << 20)))
  for kind in "${!limits[@]}"; do
    case $kind in
      tmx) command=(level) ;;
      toml) command=(feel) ;;
      *) command=(import --level room.level -o a.replay) ;;
    esac
    for size in $((limits[$kind] + 1)) 100G; do
      truncate --size "$size" "a.$kind"
      refused "larger than the limit of ${limits[$kind]} bytes" "${command[@]}" "a.$kind"
    done
    rm "a.$kind"
  done
}

run_tests
