#!/usr/bin/env bash
# framelock-server on real sockets and files, with players that need no ROM.

source tests/net/serving.sh

readonly bot=$PWD/tests/net/bot

play() {
  launch host "$bot" "$address" "$1"
  launch guest "$bot" "$address" "$1" "$(await host '^room ')"
}

# Sends standard input over `line`, and prints the answer once the server has closed the connection.
converse() {
  cat >&"$line"
  timeout 60 cat <&"$line" | tr -cd '[:print:]'
}

test_a_match_works_wherever_a_replay_does() {
  serve
  play 90
  ends host 0
  ends guest 0
  local match=(matches/*.match)
  same "$(stat --format %a matches "${match[0]}")" $'700\n600'
  same "$(last_frame "${match[0]}")" 90
  exits 0 "$framelock" verify matches
  exits 1 "$framelock" verify matches --set friction.gravity=0.2 --set momentum.gravity=500
  exits 0 "$framelock" bless matches
  exits 0 "$framelock" verify matches

  head -c 100 "${match[0]}" >cut.match
  exits 2 "$framelock" run cut.match
  complains "cut.match: the match's header is damaged or cut short"
  stop_server
}

test_a_folder_of_matches_becomes_private_and_a_shared_one_does_not() {
  mkdir --mode 755 old shared
  touch old/earlier.match shared/notes.txt
  for folder in old shared; do
    serve --matches "$folder"
    stop_server
  done
  same "$(stat --format %a old shared | xargs)" '700 755'
}

test_a_recording_survives_a_kill() {
  serve --matches 'my games'
  play 100000
  await host 'checked 120' >/dev/null
  kill -KILL "${pids[server]}"
  (($(last_frame 'my games'/*.match) >= 60)) || fail "more than a second is missing"
  exits 0 "$framelock" verify 'my games'
}

test_sigterm_ends_games_with_a_reason() {
  serve
  play 100000
  await host 'checked 60' >/dev/null
  stop_server
  ends host 1
  said host "the server is shutting down"
  (($(last_frame matches/*.match) >= 60)) || fail "the last frames are missing"
}

test_a_recording_that_cannot_be_written_stops_no_game() {
  serve
  rmdir matches
  play 30
  ends host 0
  ends guest 0
  stop_server
  said server "cannot record after frame 0: No such file or directory; the game goes on"
}

server_to_pipe() { exec "$server" --listen 127.0.0.1:0 2>pipe {log}>&-; }
short_server() { ulimit -n 80 && exec "$server" --listen 127.0.0.1:0 --metrics 127.0.0.1:0; }

# The server's log goes to a pipe that this shell holds open as `log`, and never reads.
serve_to_pipe() {
  mkfifo pipe
  exec {log}<>pipe
  launch server server_to_pipe
  address=$(await server '^listening on ')
}

test_a_log_that_nobody_reads_stops_neither_a_game_nor_sigterm() {
  serve_to_pipe
  dd if=/dev/zero of=pipe oflag=nonblock bs=1 2>/dev/null || true
  exits 1 "$bot" "$address" 30 000000000000
  play 30
  ends host 0
  ends guest 0
  stop_server
}

test_a_log_that_has_closed_leaves_the_exit_code_alone() {
  serve_to_pipe
  exec {log}>&-
  exits 1 "$bot" "$address" 30 000000000000
  stop_server
}

test_silent_connections_make_way_when_descriptors_run_short() {
  launch server short_server
  address=$(await server '^listening on ')
  for _ in {1..60}; do exec {line}<>"/dev/tcp/${address%:*}/${address##*:}"; done
  play 30
  ends host 0
  ends guest 0
  same "$(last_frame matches/*.match)" 30
  (($(metric 'goodbyes_total{reason="server_full"}') >= 28)) || fail "too few were closed"
  stop_server
}

test_a_newcomer_to_a_full_server_is_told_why() {
  serve --max-connections 2
  play 100000
  await guest '^room ' >/dev/null
  exits 1 "$bot" "$address" 30
  complains "the server has too many connections"
  same "$(fetch --insecure --output /dev/null --write-out '%{http_code}' "https://$address/")" 503
}

test_one_address_cannot_make_requests_without_end() {
  serve
  fetch --output 'answer#1' --write-out '%{http_code}\n' "http://$address/site.json?[1-3000]" >codes
  same "$(head -n 1000 codes | uniq)" 200
  grep -q 429 codes || fail "no request was refused"
}

test_a_client_from_before_encryption_is_told_to_upgrade() {
  serve
  exec {line}<>"/dev/tcp/${address%:*}/${address##*:}"
  # This Hello is 22 bytes long, so its first byte is also that of TLS.
  printf '\x16\x0a\x14\x08\x01\x10\x01\x40\x02\x22\x0c7Q4M0XKD2RTA' >&"$line"
  timeout 60 cat <&"$line" >answer
  same "$(tail -c +2 answer | protoc --decode_raw | sed 's/".*upgrade.*"/TEXT/' | xargs)" '1 { 1: 1 2: TEXT }'
  same "$(head -c 1 answer | od -An -tu1 | xargs)" $(($(wc -c <answer) - 1))
}

test_one_port_serves_tls_1_3_and_on_loopback_plain_http() {
  serve
  same "$(await server '^page ')" "http://$address/"
  exits 0 fetch --fail "http://$address/site.json"
  prints '"server":"play"'
  exits 0 fetch --fail --cacert "$XDG_STATE_HOME/framelock/server.pem" "https://$address/site.json"
  prints '"server":"play"'
  exits 35 fetch --insecure --tls-max 1.2 "https://$address/site.json"
}

test_matches_with_nothing_in_them_leave_a_folder_that_verifies() {
  serve
  play 0
  ends host 0
  ends guest 0
  stop_server
  : >matches/full-disk.match
  exits 0 "$framelock" verify matches --report page.html
  prints "full-disk.match: skipped"
  same "$(grep -o '"label":"[a-z ]*","meaning"' page.html)" '"label":"skipped","meaning"'
  exits 0 "$framelock" bless matches
}

test_garbage_closes_one_connection_with_a_reason() {
  serve
  play 90
  dial
  exits 0 converse < <(printf '\x05hello')
  prints "that is not framelock's protocol"
  dial
  exits 0 converse < <(printf '\xff\xff\xff\x7f' && head -c 50000 /dev/zero)
  prints "a message is over"
  ends host 0
  ends guest 0
}

test_metrics_and_health_are_served() {
  serve --metrics 127.0.0.1:0
  local url
  url=http://$(await server '^metrics on ')
  play 30
  ends host 0
  ends guest 0
  exits 0 curl --noproxy '*' --silent --fail "$url/healthz"
  exits 22 curl --noproxy '*' --silent --fail "$url/other"
  exits 0 curl --noproxy '*' --silent --fail "$url/metrics"
  prints "framelock_matches_total 1"
  prints "framelock_frames_total 30"
  output | grep -qE '^framelock_datagrams_sent_total [1-9]' || fail "no datagram was sent"
  stop_server
}

test_a_server_that_cannot_start_says_why() {
  serve
  exits 2 "$server" --listen "$address"
  complains "cannot listen on $address: Address already in use"
  exits 2 "$server" --listen 127.0.0.1:99999
  complains "a port is from 0 to 65535"
  touch file
  exits 2 "$server" --listen 127.0.0.1:0 --matches file
  complains "file: cannot keep matches there"
  exits 2 "$server" --listen 127.0.0.1:0 --public-url example.org
  complains "--public-url is the page's address, such as https://"
  exits 2 "$server" --listen 127.0.0.1:0 --public-url 'https://example.org/"><b>'
  complains "its path may have only"
  exits 2 "$server" --listen 127.0.0.1:0 --trusted-proxy caddy
  complains "a trusted proxy is an IP address"
}

run_tests
