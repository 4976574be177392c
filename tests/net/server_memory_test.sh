#!/usr/bin/env bash
# framelock-server under a cap on memory, sent far more than its limits allow.

source tests/net/serving.sh

readonly bot=$PWD/tests/net/bot

capped_server() { ulimit -v $((256 * 1024)) && exec "$server" --listen 127.0.0.1:0 --trusted-proxy 127.0.0.1; }

# Starts the server, and writes big.pack, which is the largest that there can be.
start() {
  launch server capped_server
  address=$(await server '^listening on ')
  largest_level >big.level
  exits 0 "$framelock" pack big.level -o big.pack
  callers=0
  trap '' PIPE
}

# Each connection is from another address, so that no limit on one address stops it.
dial_anew() { ((++callers)) && dial "X-Forwarded-For: 10.0.$((callers / 256)).$((callers % 256))"; }

# A number from 2^14 to 2^21 as Protobuf writes it.
varint() { printf %b "$(printf '\\x%x' $(($1 & 127 | 128)) $(($1 >> 7 & 127 | 128)) $(($1 >> 14)))"; }

# A Hello that opens a room for four on big.pack.
opening() {
  local size
  size=$(stat --format %s big.pack)
  varint $((size + 18)) && printf '\x0a' && varint $((size + 14)) && printf '\x08\x03\x10\x01\x1a'
  varint $((size + 6)) && printf '\x10\x04\x0a' && varint "$size" && cat big.pack
}

# The limits allow 64 MiB for rooms and as much for uploads, before the allocator takes its share.
still_serves() {
  launch host "$bot" "$address" 30
  launch guest "$bot" "$address" 30 "$(await host '^room ')"
  ends host 0
  ends guest 0
  local peak
  peak=$(awk '/^VmHWM/ { print int($2 / 1024) }' "/proc/${pids[server]}/status")
  ((peak < 200)) || fail "the server grew to $peak MB"
  stop_server
}

test_uploads_that_never_finish() {
  start
  head -c 1000000 < <(opening) >most
  for _ in {1..400}; do dial_anew && { cat most >&"$line" || true; }; done
  await server 'the server is receiving too many packs' >/dev/null
  still_serves
}

test_rooms_with_the_largest_pack() {
  start
  opening >whole
  for _ in {1..400}; do dial_anew && cat whole >&"$line" && head -c 1 <&"$line" >/dev/null; done
  said server 'the server has no space for another room'
  still_serves
}

test_players_who_leave_without_reading_the_pack() {
  start
  dial_anew && opening >&"$line"
  local code
  # The code is the Welcome's field 4, of 12 bytes.
  code=$(head -c 64 <&"$line" | LC_ALL=C grep -aoP '\x22\x0c\K[0-9A-Z]{12}')
  for _ in {1..800}; do
    dial_anew && printf '\x14\x0a\x12\x08\x03\x10\x01\x22\x0c%s\x02\x22\x00' "$code" >&"$line"
  done
  await server 'joined on connection 801$' >/dev/null
  still_serves
}

run_tests
