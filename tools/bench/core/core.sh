#!/usr/bin/env bash
# The cost of a tick on the host: instructions by callgrind, then time.
set -euo pipefail

ticks=tools/bench/core/ticks
counts=$(mktemp)
trap 'rm -f "$counts"' EXIT

echo "instructions a frame, one player (friction: limit 210, as in agb's own Rust; aim 120)"
for model in friction momentum runner; do
  # The shortest run is one batch of 100,000 frames.
  valgrind --quiet --tool=callgrind --callgrind-out-file="$counts" --toggle-collect='*play_frames*' \
    "$ticks" --benchmark_filter="$model/1" --benchmark_min_time=0.000001 >/dev/null 2>&1
  awk -v model="$model" '/^totals:/ { printf "  %-9s %.1f\n", model, $2 / 100000 }' "$counts"
done
"$ticks" 2>/dev/null
