#!/usr/bin/env bash

source tests/support/shell.sh

readonly lists=$PWD/tests/tools

test_the_emulator_knows_no_game_lobby_or_symbols() {
  exits 0 grep -q '^//third_party/mgba' "$lists/emulator_deps"
  exits 1 grep -E '^//(sim|net|client-gba|tools/(base|formats|gba/symbols))' "$lists/emulator_deps"
}

test_the_formats_need_no_protobuf() {
  exits 0 grep -q '^//third_party:toml' "$lists/formats_deps"
  exits 1 grep protobuf "$lists/formats_deps"
}

run_tests
