#!/usr/bin/env bash
# verify beside sha1sum over the same goldens, and the time of one short replay from start to end.
set -euo pipefail

PATH=$PWD/tools/cli:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp replays/levels/caverns.level "$work"
cd "$work"

mkdir suite
awk 'BEGIN {
  srand(1)
  split("friction momentum modern runner", tunings)
  split("RIGHT RIGHT+A LEFT LEFT+A A - RIGHT", buttons)
  for (i = 0; i < 1000; ++i) {
    file = "suite/" i ".replay"
    print "level ../caverns.level\ntuning " tunings[1 + i % 4] >file
    for (left = 3600; left > 0; left -= frames) {
      frames = 1 + int(rand() * 30)
      print (frames < left ? frames : left), buttons[1 + int(rand() * 7)] >file
    }
    close(file)
  }
}'
printf 'level caverns.level\ntuning friction\n60 RIGHT\n' >short.replay
framelock bless . >/dev/null

median() {
  hyperfine --style none --warmup 2 --export-json times.json "$@" 2>/dev/null
  jq '.results[0].median' times.json
}
verify=$(median --runs 7 'framelock verify suite')
sha1sum=$(median --runs 7 'sha1sum suite/*.golden.csv')
short=$(median --runs 100 --shell none 'framelock verify short.replay')

awk -v verify="$verify" -v sha1sum="$sha1sum" -v short="$short" -v mb="$(du -sm suite | cut -f1)" 'BEGIN {
  printf "1,000 one-minute replays (%d MB): verify %.2f s, sha1sum %.2f s, ratio %.2f (limit 3)\n",
    mb, verify, sha1sum, verify / sha1sum
  printf "one short replay: %.1f ms (limit 15)\n", short * 1000
}'
