#!/usr/bin/env bash
# Every compiler, optimisation level and sign of char plays the same games, with no undefined behaviour.
set -euo pipefail

builds=(
  'g++ -O0 -fsigned-char'
  'g++ -O2 -funsigned-char'
  'clang++ -O0 -funsigned-char'
  'clang++ -O2 -fsigned-char'
)

for i in "${!builds[@]}"; do
  echo "${builds[i]}"
  read -ra compiler <<<"${builds[i]}"
  "${compiler[@]}" -std=c++20 -I. -fsanitize=undefined -fno-sanitize-recover=all \
    sim/*.cc tests/sim/extremes.cc -o "$TEST_TMPDIR/extremes"
  "$TEST_TMPDIR/extremes" >"$TEST_TMPDIR/$i.txt"
  [[ -s $TEST_TMPDIR/$i.txt ]]
  diff "$TEST_TMPDIR/0.txt" "$TEST_TMPDIR/$i.txt"
done
