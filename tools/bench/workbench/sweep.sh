#!/usr/bin/env bash
# A sweep of 256 values over replays/, from start to end.
set -euo pipefail

PATH=$PWD/tools/cli:$PATH
times=$(mktemp)
trap 'rm -f "$times"' EXIT

measure() {
  local summary
  summary=$({ framelock sweep replays --vary "$1" || (($? == 1)); } | tail -n 1)
  hyperfine --style none --shell none --ignore-failure --warmup 2 --runs 15 --export-json "$times" \
    "framelock sweep replays --vary $1" 2>/dev/null
  printf '%s: %.3f s (limit 1)\n  %s\n' "$1" "$(jq '.results[0].median' "$times")" "$summary"
}

measure friction.gravity=0:0.997
# A point ends at its first failure, so the slowest sweep is one in which every value passes.
measure momentum.jump_cut_speed=98:102.25
