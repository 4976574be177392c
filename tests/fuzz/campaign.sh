#!/usr/bin/env bash
# usage: ./dev fuzz SECONDS [PARSER...]
# An input that breaks a parser lands in tests/fuzz/finds, where corpus_test replays it.
set -euo pipefail

seconds=${1:?say for how many seconds to fuzz each parser}
shift
fuzzer=tests/fuzz/fuzzer
finds=$BUILD_WORKSPACE_DIRECTORY/tests/fuzz/finds
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$finds"
"$fuzzer" >"$work/parsers"
for name; do
  grep -qE "^$name( |$)" "$work/parsers" || { echo "there is no parser named $name" >&2 && exit 2; }
done

status=0
while read -ra parser; do
  name=${parser[0]}
  [[ $# == 0 || " $* " == *" $name "* ]] || continue
  mkdir "$work/$name"
  cp "${parser[@]:1}" "$work/$name"
  if FUZZ_TARGET=$name "$fuzzer" -max_total_time="$seconds" -max_len=4096 -timeout=20 \
    -exact_artifact_path="$finds/$(date +%s).$name" "$work/$name" 2>"$work/log" </dev/null; then
    printf '%-9s %s\n' "$name" "$(grep -E '^#[0-9]+\s+DONE' "$work/log")"
  else
    grep -v '^#[0-9]' "$work/log" | tail -n 60
    status=1
  fi
done <"$work/parsers"
exit $status
