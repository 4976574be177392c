#!/usr/bin/env bash
# Writing a ROM of every built-in level and tuning, beside starting the program to do nothing.
source tools/dev/bench/support.sh

cd "$work"
printf 'rom: %.3f s; baseline, --version: %.3f s\n' \
  "$(median --runs 30 --shell none 'framelock-gba rom -o game.gba')" \
  "$(median --runs 30 --shell none 'framelock-gba --version')"
