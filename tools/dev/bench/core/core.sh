#!/usr/bin/env bash
# The cost of a tick on the host: instructions by callgrind, then time.
set -euo pipefail

ticks=tools/dev/bench/core/ticks
counts=$(mktemp)
trap 'rm -f "$counts"' EXIT

echo "instructions a frame, one player (friction: limit 210, as in agb's own Rust; aim 120)"
# Each with its count in the first release, which it may pass by 5%. That of platformer is its limit.
for pair in friction:150 momentum:171 runner:206 platformer:400; do
  model=${pair%:*}
  # The shortest run is one batch of 100,000 frames.
  valgrind --quiet --tool=callgrind --callgrind-out-file="$counts" --toggle-collect='*play_frames*' \
    "$ticks" --benchmark_filter="$model/1" --benchmark_min_time=0.000001 >/dev/null 2>&1
  awk -v model="$model" -v baseline="${pair#*:}" '/^totals:/ {
    printf "  %-10s %.1f (baseline %d)\n", model, $2 / 100000, baseline
  }' "$counts"
done
"$ticks" 2>/dev/null
