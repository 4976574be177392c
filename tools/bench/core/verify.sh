#!/usr/bin/env bash
# verify beside sha1sum over the same goldens, and the time of one short replay from start to end.
source tools/bench/support.sh

cp replays/levels/caverns.level "$work"
cd "$work"

mkdir suite
(cd suite && random_replays 1000 ../caverns.level friction momentum modern runner)
printf 'level caverns.level\ntuning friction\n60 RIGHT\n' >short.replay
framelock bless . >/dev/null

verify=$(median --runs 7 'framelock verify suite')
sha1sum=$(median --runs 7 'sha1sum suite/*.golden.csv')
short=$(median --runs 100 --shell none 'framelock verify short.replay')

awk -v verify="$verify" -v sha1sum="$sha1sum" -v short="$short" -v mb="$(du -sm suite | cut -f1)" 'BEGIN {
  printf "1,000 one-minute replays (%d MB): verify %.2f s, sha1sum %.2f s, ratio %.2f (limit 3)\n",
    mb, verify, sha1sum, verify / sha1sum
  printf "one short replay: %.1f ms (limit 15)\n", short * 1000
}'
