#!/usr/bin/env bash
# framelock-gba without a display.

source tests/support/shell.sh
root=$PWD
gba=$root/tools/cli/gba/framelock-gba

write_replay() { printf '....\n....\n.1..\n####\n' >a.level && printf 'level a.level\ntuning modern\n%s\n' "$1" >a.replay; }

test_the_reference_cases_are_the_same_in_the_rom() {
  exits 0 "$gba" verify "$root/tests/reference"
  prints "50 passed, 0 failed"
}

test_the_shipped_replays_are_the_same_in_the_rom() {
  exits 0 "$gba" verify "$root/replays"
  prints "$(find "$root/replays" -name '*.replay' -o -name '*.match' | wc -l) passed, 0 failed"
}

test_verify_counts_frames_and_goes_on_past_a_bad_replay() {
  write_replay "70 RIGHT+START"
  printf 'level a.level\ntuning modern\n3 JUMP\n' >bad.replay
  exits 2 "$gba" verify .
  prints "every byte of 70 frames"
  prints "1 passed, 0 failed, 1 unreadable"
  complains "bad.replay:3:"
}

test_finding_no_replay_is_bad_usage() { exits 2 "$gba" verify .; }

test_a_rom_is_the_same_bytes_each_time_and_follows_its_options() {
  write_replay "9 A"
  exits 0 "$gba" rom --level a.level --level meadow --tuning friction -o one.gba
  exits 0 "$gba" rom --level a.level --level meadow --tuning friction -o two.gba
  exits 0 cmp one.gba two.gba
  exits 0 "$gba" rom --level a.level --level meadow --tuning friction --set friction.gravity=1 -o two.gba
  exits 1 cmp one.gba two.gba
  exits 0 "$gba" rom --replay a.replay -o replay.gba
}

test_bad_input_writes_no_rom() {
  write_replay "9 A"
  printf '..\n.?\n' >bad.level
  exits 2 "$gba" rom --level bad.level -o x.gba
  complains "bad.level:2:"
  exits 2 "$gba" rom --replay a.replay --tuning runner -o x.gba
  local many=()
  for _ in {1..65}; do many+=(--level a.level); done
  exits 2 "$gba" rom "${many[@]}" -o x.gba
  complains "a ROM holds 256"
  [[ ! -e x.gba ]] || fail "it wrote a ROM"
  exits 2 "$gba" rom --level a.level -o a.level
  head -c 1000 /dev/zero >mine.gba
  exits 2 "$gba" rom -o mine.gba
  complains "mine.gba: this would replace a file that is not a ROM of framelock's own game"
  touch a.golden.csv
  exits 2 "$gba" play --level a.level --record a.replay
  complains "a.replay: this would replace a test, which has a golden"
  exits 2 "$gba" play --replay a.replay --record a.replay --force
  complains "a.replay: this command reads it"
}

test_a_rom_holds_32_mib() {
  largest_level >big.level
  local many=(--tuning runner)
  for _ in {1..33}; do many+=(--level big.level); done
  exits 0 "$gba" rom "${many[@]}" -o x.gba
  exits 2 "$gba" rom "${many[@]}" --level big.level -o x.gba
  complains "a cartridge holds 33554432"
}

test_play_says_that_there_is_no_display() {
  exits 2 env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR timeout 60 "$gba" play
  complains "no display"
}

run_tests
