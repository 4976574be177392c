# shellcheck shell=bash
# What the benchmarks of whole programs share. `work` is a folder that lasts as long as the script.

set -euo pipefail

PATH=$PWD/tools/cli:$PWD/tools/cli/gba:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# median HYPERFINE_ARG...: prints seconds.
median() {
  hyperfine --style none --warmup 2 --export-json "$work/times.json" "$@" 2>/dev/null &&
    jq '.results[0].median' "$work/times.json"
}

# random_replays COUNT LEVEL TUNING...: writes one-minute replays into the current folder, with the
# tunings in turn. Each holds random buttons for 1 to 30 frames at a time.
random_replays() {
  awk -v count="$1" -v level="$2" -v names="${*:3}" 'BEGIN {
    srand(1)
    tuning_count = split(names, tunings)
    pad_count = split("RIGHT RIGHT+A LEFT LEFT+A A - RIGHT", pads)
    for (i = 0; i < count; ++i) {
      file = i ".replay"
      print "level " level "\ntuning " tunings[1 + i % tuning_count] >file
      for (left = 3600; left > 0; left -= frames) {
        frames = 1 + int(rand() * 30)
        print (frames < left ? frames : left), pads[1 + int(rand() * pad_count)] >file
      }
      close(file)
    }
  }'
}
