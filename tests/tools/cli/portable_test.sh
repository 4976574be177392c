#!/usr/bin/env bash
# The tarball's harness and server must start on a system that has only the C library.
source tests/support/shell.sh
readonly programs=("$PWD/tools/cli/framelock" "$PWD/tools/cli/server/framelock-server")

test_they_need_only_the_c_library() {
  local program
  for program in "${programs[@]}"; do
    exits 0 readelf --dynamic "$program"
    prints '[libc.so.6]'
    same "$(output | grep NEEDED | grep -vE '\[(libc|libm|ld-linux-x86-64)\.so')" ''
  done
}

run_tests
