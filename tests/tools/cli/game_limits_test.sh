#!/usr/bin/env bash
# The limits on what describes a user's own game and maps: each at it, just over and far over.
source tests/tools/cli/caps.sh

one_frame() { printf 'game game.toml\n1 A\n' >a.replay; }

# program SH_SCRIPT
program() {
  echo "$1" >game.sh
  echo 'program = ["sh", "game.sh"]' >game.toml
  one_frame
}

test_a_game_file_has_a_largest_size() {
  own_core && one_frame
  repeated '#' $((65536 - $(wc -c <game.toml))) >padding
  cat padding >>game.toml
  exits 0 within 64 run a.replay
  for size in 65537 100G; do
    truncate --size $size game.toml
    refused 'larger than the limit of 65536 bytes' run a.replay
  done
}

test_a_set_up_has_a_largest_length() {
  own_core && one_frame
  sed -i '1i setup = "boot.replay"' game.toml
  lines $'1 A\n1 B' 100000 >boot.replay
  exits 0 within 64 run a.replay
  for count in 100001 20000000; do
    lines $'1 A\n1 B' $count >boot.replay
    refused 'boot.replay:100001: a set-up has at most 100000 lines' run a.replay
  done
}

test_a_save_has_a_largest_size() {
  cp "$runfiles/tests/tools/machines/rom/walker-O2.elf" game.elf
  printf 'game game.elf\nsave a.sav\n1 A\n' >a.replay
  for size in $(((128 << 10) + 17)) 100G; do
    truncate --size "$size" a.sav
    refused 'larger than the limit of 131088 bytes' run a.replay
  done
}

test_a_program_that_prints_without_end_is_stopped() {
  local script
  for script in 'echo x; yes | tr -d "\n"' 'yes | tr -d "\n"' 'echo x; yes 0' \
    'echo x; printf \"; yes' 'yes x, | tr -d "\n"'; do
    program "$script"
    exits 1 within 128 run a.replay
    complains 'the program'
  done
}

test_a_program_may_say_any_amount_on_standard_error() {
  program 'yes | head -c 300000000 >&2; echo x; echo 7'
  exits 0 within 64 run a.replay
  prints '1,1,A,7'
}

test_a_program_has_a_widest_row() {
  program 'seq -s, -f c%g 4096; seq -s, 4096'
  exits 0 within 64 run a.replay
  prints ',4095,4096'
  program 'echo x; printf "%65537s\n" | tr " " x'
  exits 1 within 64 run a.replay
  complains 'a row of over 65536 bytes'
}

test_a_check_has_a_most_claims() {
  suite
  for count in 101 10000000; do
    { printf 'level room.level\ntuning friction\n' && lines 'never y < -900' $count; } >a.check
    refused 'a.check:103: a check has at most 100 claims' verify a.check
  done
}

# field SYMBOL COUNT: a level with so many, in rows of a thousand.
field() { printf '1G\n.\n.\n%s\n' "$(repeated "$1" "$2" | fold -w 1000)" >a.level; }

test_a_level_has_a_most_actors() {
  printf 'level a.level\ntuning platformer\n1 A\n' >a.replay
  local symbol
  local -A limits=([e]=64 [o]=1024 [C]=64)
  for symbol in "${!limits[@]}"; do
    field "$symbol" "${limits[$symbol]}"
    exits 0 within 64 run a.replay
    for count in $((limits[$symbol] + 1)) 100000; do
      field "$symbol" "$count"
      refused "limit of ${limits[$symbol]}" run a.replay
    done
  done
  for count in 100001 990000; do
    field o $count
    refused 'a.level:104: the level has more than 100000 objects' run a.replay
  done
}

# ldtk LAYERS
ldtk() {
  local start='{"__identifier": "Player", "px": [0, 0], "__pivot": [0, 0], "width": 8, "height": 8}'
  local layer='{"__identifier": "L", "__type": "Entities", "__gridSize": 8, "entityInstances": [%s]}'
  {
    printf '{"defs": {}, "levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances": ['
    lines "${layer/\%s/}," $(($1 - 1))
    printf '%s]}]}' "${layer/\%s/$start}"
  } >a.ldtk
}

test_an_ldtk_project_has_limits() {
  ldtk 120
  exits 0 within 64 level a.ldtk
  for layers in 121 100000; do
    ldtk $layers
    refused 'more than 120 layers' level a.ldtk
  done
  for size in $(((64 << 20) + 1)) 100G; do
    truncate --size "$size" a.ldtk
    refused 'larger than the limit of 67108864 bytes' level a.ldtk
  done
}

test_marks_have_limits() {
  ldtk 1
  rules() { printf 'solid = [%s]\n' "$(lines '"layer L",' "$1" | tr -d '\n')" >marks.toml; }
  rules 256
  exits 0 within 64 level a.ldtk
  rules 257
  refused 'more than 256 names and ranges' level a.ldtk
  echo 'solid = "tiles 1-100000000"' >marks.toml
  cp "$runfiles/tests/tools/maps/tiled/embedded.tmx" .
  exits 0 within 64 level embedded.tmx
  truncate --size 100G marks.toml
  refused 'larger than the limit of 65536 bytes' level a.ldtk
}

run_tests
