#!/usr/bin/env bash
# The cost of a tick on the host: instructions by callgrind, then time.
set -euo pipefail

ticks=tools/dev/bench/core/ticks
counts=$(mktemp)
trap 'rm -f "$counts"' EXIT

echo "instructions a frame, one player (baseline: 210 in agb's own Rust, for friction)"
for model in friction momentum runner platformer; do
  # The shortest run is one batch of 100,000 frames.
  valgrind --quiet --tool=callgrind --callgrind-out-file="$counts" --toggle-collect='*play_frames*' \
    "$ticks" --benchmark_filter="$model/1" --benchmark_min_time=0.000001 >/dev/null 2>&1
  awk -v model="$model" '/^totals:/ { printf "  %-10s %.1f\n", model, $2 / 100000 }' "$counts"
done
"$ticks" 2>/dev/null
