#!/usr/bin/env bash
# shellcheck source=tests/support/shell.sh
source tests/support/shell.sh

gba=$PWD/tools/cli/gba/framelock-gba
hero=$PWD/tests/fuzz/seeds/hero.aseprite

test_a_rom_takes_a_hero_and_a_title() {
  exits 0 "$gba" rom -o a.gba --hero "$hero" --title 'Jelly Jumper II'
  complains "read as --hero-frames '4x4 idle=1 walk=1-3'"
  same "$(head -c 172 a.gba | tail -c 12)" 'JELLY JUMPER'
  # The header's bytes and 0x19 sum to nothing.
  same "$(od -An -v -tu1 -w1 -j160 -N30 a.gba | awk '{ sum += $1 } END { print (sum + 25) % 256 }')" 0
}

test_the_rom_of_a_replay_takes_them_too() {
  printf 'level a.level\ntuning modern\n9 RIGHT\n' >a.replay
  printf '....\n.1..\n####\n' >a.level
  exits 0 "$gba" rom -o a.gba --replay a.replay --title Demo
  same "$(head -c 164 a.gba | tail -c 4)" DEMO
}

test_art_that_cannot_be_used_is_refused_and_no_rom_is_written() {
  exits 2 "$gba" rom -o a.gba --title 'Café'
  complains 'character 4'
  exits 2 "$gba" rom -o a.gba --title 'A title that is far too long to show'
  complains '36 characters, and the menu has room for 28'
  exits 2 "$gba" rom -o a.gba --tiles
  complains 'no level here is a map'
  exits 2 "$gba" rom -o a.gba --hero-frames 16x16
  complains 'needs --hero'
  echo GIF89a >hero.png
  exits 2 "$gba" rom -o a.gba --hero hero.png
  complains 'hero.png: this is not a PNG'
  exits 2 "$gba" play --game a.gba --hero "$hero"
  complains 'neither --game nor --replay'
  [[ ! -e a.gba ]] || fail "a ROM was written"
}

run_tests
