# shellcheck shell=bash
# What the tests of whole programs share. Source it, define test_* functions, then call run_tests.

set -euo pipefail
unset GITHUB_ACTIONS

fail() {
  echo "FAILED: $*" >&2
  for stream in out err; do [[ ! -s $streams/$stream ]] || sed "s/^/  $stream: /" "$streams/$stream" >&2; done
  exit 1
}

# exits CODE COMMAND...: runs it, and keeps what it printed for `prints` and `complains`.
exits() {
  local wanted=$1 got=0
  shift
  "$@" >"$streams/out" 2>"$streams/err" || got=$?
  [[ $got == "$wanted" ]] || fail "$* exited with $got, not $wanted"
}

prints() { grep -qF -- "$1" "$streams/out" || fail "standard output lacks: $1"; }
complains() { grep -qF -- "$1" "$streams/err" || fail "standard error lacks: $1"; }
output() { cat "$streams/out"; }
same() { [[ $1 == "$2" ]] || fail "got '$1', not '$2'"; }

# eventually COMMAND...: repeats it until it succeeds, for at most 90 seconds.
eventually() {
  local deadline=$((SECONDS + 90))
  until "$@"; do
    ((SECONDS < deadline)) || fail "it never came true: $*"
    sleep 0.02
  done
}

has_ended() { ! kill -0 "$1" 2>/dev/null; }

# finish PID: waits for a job of this shell, with a deadline, and returns its exit code.
finish() {
  eventually has_ended "$1"
  wait "$1"
}

# 1,000 tiles by 1,000.
largest_level() { echo 1 && head -n 999 < <(yes "$(printf '.%.0s' {1..1000})"); }

# Runs each test of this shard in an empty folder of its own.
run_tests() {
  local test count=0
  [[ -z ${TEST_SHARD_STATUS_FILE:-} ]] || touch "$TEST_SHARD_STATUS_FILE"
  streams=$(mktemp -d "$TEST_TMPDIR/streams.XXXXXX")
  for test in $(compgen -A function test_); do
    ((count++ % ${TEST_TOTAL_SHARDS:-1} == ${TEST_SHARD_INDEX:-0})) || continue
    echo "$test"
    (
      cd "$(mktemp -d "$TEST_TMPDIR/$test.XXXXXX")"
      "$test"
    )
  done
}
