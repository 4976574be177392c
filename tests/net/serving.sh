# shellcheck shell=bash
# What tests with a real server on loopback share.

source tests/support/shell.sh

readonly framelock=$PWD/tools/cli/framelock server=$PWD/tools/cli/server/framelock-server

export XDG_STATE_HOME=$TEST_TMPDIR/state

# launch NAME COMMAND...: runs it in the background, with its output in NAME.log and its id in
# `pids`. Whatever is left is killed when the test ends.
declare -A pids
launch() {
  trap 'jobs -p | xargs --no-run-if-empty kill -KILL 2>/dev/null || true' EXIT
  : >"$1.log"
  "${@:2}" >>"$1.log" 2>&1 &
  pids[$1]=$!
}

# await NAME PATTERN: waits for a line of its output, and prints the last word of that line.
await() {
  local line deadline=$((SECONDS + 90))
  until line=$(grep -m 1 -E -- "$2" "$1.log"); do
    ((SECONDS < deadline)) || fail "$1 never printed '$2': $(cat "$1.log")"
    sleep 0.05
  done
  echo "${line##* }"
}

# ends NAME CODE
ends() {
  local got=0
  finish "${pids[$1]}" || got=$?
  [[ $got == "$2" ]] || fail "$1 exited with $got, not $2: $(cat "$1.log")"
}

said() { grep -qF -- "$2" "$1.log" || fail "$1 did not say '$2': $(cat "$1.log")"; }

# serve [ARG...]: starts a server, and sets `address`.
# shellcheck disable=SC2120
serve() {
  launch server "$server" --listen 127.0.0.1:0 "$@"
  # shellcheck disable=SC2034
  address=$(await server '^listening on ')
}

stop_server() {
  kill -TERM "${pids[server]}"
  ends server 0
}

last_frame() { "$framelock" run "$1" | tail -n 1 | cut -d , -f 1; }

fetch() { curl --noproxy '*' --silent --max-time 60 "$@"; }

# metric NAME: prints its value, from a server that was given --metrics.
metric() { fetch "http://$(await server '^metrics on ')/metrics" | sed -n "s/^framelock_$1 //p"; }

# dial [HEADER]: opens a plain WebSocket to the server, as descriptor `line`. What is then written
# to it is part of one long message.
# shellcheck disable=SC2120
dial() {
  local header
  exec {line}<>"/dev/tcp/${address%:*}/${address##*:}"
  printf '%s\r\n' 'GET /play HTTP/1.1' 'Host: localhost' 'Connection: Upgrade' 'Upgrade: websocket' \
    'Sec-WebSocket-Version: 13' 'Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==' "$@" '' >&"$line"
  while read -r -t 60 -u "$line" header && [[ $header != $'\r' ]]; do continue; done
  # A binary frame of 2 MiB, with a mask of zeros.
  printf '\x82\xff\0\0\0\0\0\x20\0\0\0\0\0\0' >&"$line"
}
