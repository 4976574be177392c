#!/usr/bin/env bash
# Time and memory of a job, and of one ten times its size.
source tools/dev/bench/support.sh

cd "$work"

# rows COUNT TEXT
rows() { head -n "$1" < <(yes -- "$2"); }

prepare() {
  mkdir "$1" "$1/suite" && cd "$1"
  printf '........\n........\n.1......\n########\n' >room.level
  { printf 'level room.level\ntuning friction\n' && rows $((20000 * $1)) $'5 RIGHT\n5 LEFT+A'; } >long.replay
  for i in $(seq $((500 * $1))); do printf 'level ../room.level\ntuning modern\n200 RIGHT\n' >"suite/$i.replay"; done
  rows $((100 * $1)) "$(rows 1000 '#' | tr -d '\n')" >big.level
  jq -nc --argjson rows $((100 * $1)) '{width: 1000, height: $rows, tilewidth: 8, tileheight: 8,
    tilesets: [{firstgid: 1, tiles: [{id: 0, type: "solid"}]}],
    layers: [{width: 1000, height: $rows, data: [range(1000 * $rows) % 2]}, {objects: [{name: "PLAYER"}]}]}' >big.tmj
  { echo 'LogKey:#Right|A|' && rows $((100000 * $1)) $'|R.|\n|.A|' && echo '[/Input]'; } >'Input Log.txt'
  echo 'Platform GBA' >Header.txt && zip --quiet long.bk2 Header.txt 'Input Log.txt'
  framelock bless . >/dev/null
}

# Prints seconds and kilobytes.
measure() (
  cd "$1"
  hyperfine --style none --shell none --runs 3 --export-json times.json "framelock ${*:2}" 2>/dev/null
  command time --format %M --output memory framelock "${@:2}" >/dev/null 2>&1
  echo "$(jq '.results[0].min' times.json) $(cat memory)"
)

compare() {
  echo "$(measure 1 "${@:2}") $(measure 10 "${@:2}")" | awk -v job="$1" '{
    printf "%-34s %6.3f s %4.0f MB; ten times as much: %4.1fx the time, %4.1fx the memory\n",
      job, $1, $2 / 1024, $3 / $1, $4 / $2
  }'
}

(prepare 1)
(prepare 10)
compare 'run, 100,000 frames' run long.replay
compare 'verify, 100,000 frames' verify long.replay
compare 'verify, 500 replays' verify suite
compare 'verify --report, 500 replays' verify suite --report report.html
compare 'import, 100,000 frames' import long.bk2 --level room.level -o movie.replay
compare 'level, 100,000 tiles as text' level big.level
compare 'level, 100,000 tiles as JSON' level big.tmj
