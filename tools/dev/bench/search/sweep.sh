#!/usr/bin/env bash
# A sweep of 256 values over replays/, from start to end.
source tools/dev/bench/support.sh

measure() {
  local summary seconds
  summary=$({ framelock sweep replays --vary "$1" || (($? == 1)); } | tail -n 1)
  seconds=$(median --shell none --ignore-failure --runs 15 "framelock sweep replays --vary $1")
  printf '%s: %.3f s\n  %s\n' "$1" "$seconds" "$summary"
}

measure friction.gravity=0:0.997
# A point ends at its first failure, so the slowest sweep is one in which every value passes.
measure momentum.jump_cut_speed=98:102.25
