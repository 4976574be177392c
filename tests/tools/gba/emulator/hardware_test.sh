#!/usr/bin/env bash
# What a ROM finds in its console, and what becomes of one that crashes.

source tests/support/shell.sh
PATH=$PWD/tools/cli:$PATH
readonly probe=$PWD/tests/tools/gba/emulator/probe

# write_game HEAD WATCH...
write_game() {
  printf '%s\n' "rom = '$probe.elf'" "$1" '[watch]' "job = 'job'" "argument = 'argument'" \
    "loops = 'loops'" "${@:2}" >game.toml
  for i in {0..4}; do echo "found$i = 'found[$i]'"; done >>game.toml
}

# plays CODE LINE...
plays() {
  printf '%s\n' 'game game.toml' "${@:2}" >a.replay
  rm -f a.golden.csv
  exits "$1" framelock bless a.replay
}

test_a_fatal_print_is_a_crash_under_every_tick() {
  for tick in keys frame 'call end_tick'; do
    write_game "tick = '$tick'"
    plays 0 '3 -' 'set job = WARN' '3 -'
    plays 1 '3 -' 'set job = PANIC' '3 -'
    prints 'crashed in print: it printed a fatal error: panicked at main.rs:7: no lives left'
    prints 'about to panic'
    [[ ! -e a.golden.csv ]] || fail "a crash was blessed"
  done
}

test_a_breakpoint_or_a_missing_coprocessor_is_a_crash() {
  write_game ''
  plays 1 'set job = THUMB_BREAKPOINT' '2 -'
  prints 'it ran BKPT'
  plays 1 'set job = ARM_BREAKPOINT' '2 -'
  prints 'crashed in arm_breakpoint: it ran BKPT'
  plays 1 'players 2' 'set p2.job = COPROCESSOR_15' '2 - | -'
  prints 'on console 2 crashed in coprocessor_15: it ran an undefined instruction'
  plays 0 'set job = COPROCESSOR_14' '2 -'
}

test_a_save_chip_is_erased_wherever_its_save_ends() {
  head -c 100 /dev/zero >short.sav
  for job in READ_FLASH READ_EEPROM; do
    write_game ''
    plays 0 "set job = $job" '1 -' 'expect found0 == 255 and found1 == 255'
    write_game "save = 'short.sav'"
    plays 0 "set job = $job" '1 -' 'expect found0 == 0 and found1 == 255'
  done
}

test_neither_a_watch_nor_a_set_picks_the_save_chip() {
  write_game '' "slot = { address = 0x0E000010, type = 'u16' }"
  plays 0 '1 -' 'expect slot == 65535' 'set slot = 4660' 'set job = ASK_FLASH_ITS_MAKER' '1 -' \
    'expect found0 == 50 and slot == 4660' 'set slot = 7' '1 -' 'expect slot == 7'
  plays 0 'set slot = 4660' '1 -' 'set job = READ_SRAM' '1 -' 'expect found0 == 52'
}

test_set_changes_just_its_own_bytes_of_video_memory() {
  for address in 0x05000010 0x06000010 0x06010010 0x07000010; do
    write_game '' "word = { address = $address, type = 'u32' }" \
      "byte = { address = $((address + 1)), type = 'u8' }"
    # 0x12345678, and then 0x1234FF78.
    plays 0 'set word = 305419896' '1 -' 'expect word == 305419896' \
      'set byte = 255' '1 -' 'expect word == 305463160'
  done
}

test_a_loop_back_to_the_start_of_the_tick_function_is_no_tick() {
  write_game "tick = 'call end_tick'"
  plays 0 '100 -' 'expect loops == 100 and lag_frames == 0'
}

# transfers PLAYERS RATE EXPECT: the second of two transfers, so that there are old words.
transfers() {
  local idle=- seat open=() start=()
  for ((seat = 1; seat <= $1; ++seat)); do
    ((seat == 1)) || idle+=' | -'
    open+=("set p$seat.argument = $2" "set p$seat.job = OPEN_PORT")
    start+=("set p$seat.job = TRANSFER")
  done
  plays 0 "players $1" "${open[@]}" "2 $idle" "${start[@]}" "2 $idle" "${start[@]}" "2 $idle" "expect $3"
}

# SC is 1, SD 2, SI 4 and SO 8. The parent's SI is low, and SC is low during a transfer.
test_a_transfer_clears_the_words_and_shows_on_the_pins() {
  write_game '' "control = { address = 0x04000128, type = 'u8' }" "pins = { address = 0x04000134, type = 'u16' }"
  transfers 2 3 'control == 11 and pins == 11 and p2.control == 31 and p2.pins == 15'
  transfers 2 3 'found0 == 11 and found1 == 10 and found2 == 65535 and found3 == 1234'
  transfers 3 3 'p3.found0 == 15 and p3.found1 == 14 and p3.found2 == 65535 and p3.found3 == 1234'
}

test_a_transfer_takes_18_bits_for_each_console_and_a_timeout_unless_there_are_four() {
  write_game ''
  local rates=(9600 38400 57600 115200) cycles
  for players in 2 3 4; do
    for rate in 0 1 2 3; do
      cycles=$((18 * players * 2 ** 24 / rates[rate] + (players < 4 ? 512 : 0)))
      transfers $players $rate "found4 > $((cycles - 100)) and found4 < $((cycles + 100))"
    done
  done
}

test_the_version_and_a_golden_name_the_emulator() {
  exits 0 framelock --version
  prints 'mGBA 0.10.5'
  write_game ''
  plays 0 '1 -'
  grep -qx '# emulator mGBA 0.10.5' a.golden.csv || fail "the golden does not name it"
}

test_too_little_memory_is_an_error_and_never_a_signal() {
  write_game ''
  plays 0 '5 -'
  cp a.replay b.replay
  cp a.golden.csv b.golden.csv
  local code codes=
  for kb in $(seq 30000 3000 150000) 1000000; do
    code=0
    (ulimit -c 0 -v "$kb" && exec framelock verify . --jobs 2) &>log || code=$?
    ((code == 0 || code == 2)) || fail "with $kb KB it exited with $code: $(cat log)"
    codes+=$code
  done
  [[ $codes == 2*0 ]] || fail "the limits did not span its need: $codes"
}

test_replays_with_different_saves_share_one_copy_of_a_large_rom() {
  install --mode 644 "$probe.gba" large.gba
  truncate --size 16M large.gba
  for i in {1..40}; do
    echo "$i" >"$i.sav"
    printf 'game game.toml\nsave %s.sav\n1 -\n' "$i" >"$i.replay"
  done
  printf '%s\n' "rom = 'large.gba'" '[watch]' "slot = { address = 0x0E000000, type = 'u8' }" >game.toml
  (ulimit -v 400000 && exits 0 framelock bless . --jobs 1)
}

run_tests
