#!/usr/bin/env bash
# review of 1,000 one-minute replays, beside a verify of the same suite that passes.
source tools/dev/bench/support.sh

cp replays/levels/caverns.level "$work"
cd "$work"

mkdir suite
echo 'model = "friction"' >tuning.toml
(cd suite && random_replays "${REPLAYS:-1000}" ../caverns.level ../tuning.toml)
framelock bless suite >/dev/null
git init --quiet
git config gc.auto 0 # Or a large suite is packed in the background while it is measured.
git add .
git -c user.name=bench -c user.email=bench commit --quiet --message before

measure() {
  local command='framelock review suite --base HEAD --markdown review.md' verify review
  verify=$(median --runs 5 --shell none 'framelock verify suite')
  review=$(median --runs 5 --shell none "$command")
  # shellcheck disable=SC2086 # It is split into words.
  command time --format %M --output memory $command | tail -n 1
  awk -v what="$1" -v verify="$verify" -v review="$review" '{
    printf "  %s: review %.2f s, verify %.2f s, ratio %.2f; largest process %.0f MB\n",
      what, review, verify, review / verify, $1 / 1024
  }' memory
}

measure 'nothing changed'
echo 'gravity = 0.06' >>tuning.toml
framelock bless suite >/dev/null
measure 'all blessed anew, old goldens loose'
git gc --quiet
measure 'the same, packed as in a clone'
