#!/usr/bin/env bash
# The pages of coverage and of profiles, in real browsers.

source tests/tools/inspect/suite/games.sh
[[ -z ${TEST_SHARD_STATUS_FILE:-} ]] || touch "$TEST_SHARD_STATUS_FILE"
cd "$TEST_TMPDIR"

climber '__attribute__((noinline))' -O0 -DWORK=500
mv game.elf old.elf
build_game -O0 -DWORK=1000
replay early '1 -' '1 A' '5 -'
replay "it's late" '6 -' '3 A' '1 R' '10 -'
framelock coverage . --report coverage.html
framelock profile . --against old.elf --report against.html
replay climb '2 B'
rename_function walljump '<img src'
framelock profile . --report profile.html

# Only Debian's own node looks in that folder unasked.
NODE_PATH=/usr/share/nodejs exec node --preserve-symlinks --preserve-symlinks-main \
  "$root/tests/tools/inspect/suite/pages_test.js"
