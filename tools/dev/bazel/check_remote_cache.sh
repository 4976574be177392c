#!/usr/bin/env bash
# Shows that with a remote cache a second machine reruns only the replays that a change touches.
# Each "machine" is an empty Bazel output folder, and the cache is rclone's WebDAV server on loopback.
set -euo pipefail

root=$(readlink -f "$(dirname "$0")/../../..")
work=$(mktemp -d)
mkdir -p "$work"/cache/{ac,cas}
touch "$work/log"
rclone serve webdav --addr 127.0.0.1:0 "$work/cache" 2>"$work/log" &
cache=$!
trap 'kill $cache; chmod -R u+w "$work"; rm -rf "$work"' EXIT
until url=$(grep -om1 'http://127.0.0.1:[0-9]*' "$work/log"); do kill -0 $cache && sleep 0.1; done

cp -r "$root/examples/game" "$work"
cd "$work/game"
sed -i "s|\"../..\"|\"$root\"|" WORKSPACE

on_machine() {
  echo "== machine $1"
  bazel --batch --nohome_rc --output_base="$work/$1" test --remote_cache="$url" //... 2>&1 |
    grep -E '^//|^Executed'
}

on_machine 1
echo 'expect deaths == 0' >>replays/climb.replay
second=$(on_machine 2)
echo "$second"
grep -q '^Executed 1 out of 4' <<<"$second"
grep -qE '^//:replays/climb +PASSED' <<<"$second"
echo 'only the edited replay ran again'
