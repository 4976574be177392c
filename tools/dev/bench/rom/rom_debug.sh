#!/usr/bin/env bash
# What gdb's reverse-continue takes to cross a one-minute replay, beside the time to play it.

source tools/dev/bench/support.sh
cp tests/tools/machines/rom/walker-{busy,O2}.elf "$work"
cd "$work"

# reverse_seconds GAME GDB_COMMAND: from the last frame to the first, as gdb's user waits for it.
reverse_seconds() {
  local port
  rm -f served && mkfifo served
  framelock debug "$1.replay" --at 3600 --port 0 >served &
  { IFS=: read -r _ port && read -r _; } <served
  gdb-multiarch -nx -batch "$1.elf" -ex "target remote 127.0.0.1:$port" -ex "$2" \
    -ex 'shell date +%s.%N >began' -ex reverse-continue -ex 'shell date +%s.%N >ended' \
    -ex 'monitor frame' >said 2>&1
  wait
  grep -q '^frame 1 of 3600' said || { cat said >&2 && exit 1; }
  awk -v began="$(<began)" -v ended="$(<ended)" 'BEGIN { print ended - began }'
}

for game in walker-busy walker-O2; do
  printf '%s\n' "rom = \"$game.elf\"" '[watch]' 'hero = "hero"' >"$game.toml"
  printf '%s\n' "game $game.toml" '1 START' '1799 RIGHT' '1800 LEFT+A' >"$game.replay"
  framelock bless "$game.replay" >/dev/null
  play=$(median --runs 5 "framelock verify $game.replay")
  printf '%-12s verify                   %5.2f s\n' "$game" "$play"
  for trap in 'break *_start' 'watch on_shoulder'; do
    seconds=$(for _ in {1..5}; do reverse_seconds "$game" "$trap"; done | sort -g | sed -n 3p)
    awk -v trap="$trap" -v seconds="$seconds" -v play="$play" \
      'BEGIN { printf "%-12s %-24s %5.2f s, %.2f times as long\n", "", trap, seconds, seconds / play }'
  done
done
