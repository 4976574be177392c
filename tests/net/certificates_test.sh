#!/usr/bin/env bash
# framelock-server's certificates, and what a client makes of them.

source tests/net/serving.sh

readonly bot=$PWD/tests/net/bot

own_state() { export XDG_STATE_HOME=$PWD/state; }

# issue NAME [SIGNER [OPTION...]]: writes NAME.pem and NAME.key.
issue() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj "/CN=$1" -out "$1.pem" \
    -keyout "$1.key" ${2:+-CA "$2.pem" -CAkey "$2.key"} "${@:3}" 2>/dev/null
}

# Writes chain.pem and site.key, as an authority behind root.pem would.
issue_for_localhost() {
  [[ -e root.pem ]] || { issue root && issue middle root; }
  issue site middle -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE
  cat site.pem middle.pem >chain.pem
}

fingerprint_of() { openssl x509 -in "$1" -noout -fingerprint -sha256 | cut -d = -f 2; }

# The server refuses the code, so the client has got as far as its Hello.
gets_through() {
  exits 1 "$bot" "$1" 30 000000000000
  complains "there is no room with that code"
}

test_a_server_keeps_its_own_certificate_even_if_two_start_at_once() {
  own_state
  launch first "$server" --listen 127.0.0.1:0
  launch second "$server" --listen 127.0.0.1:0
  local printed
  printed=$(await first '^fingerprint ')
  same "$(await second '^fingerprint ')" "$printed"
  same "$(fingerprint_of state/framelock/server.pem)" "$printed"
  same "$(stat --format %a state/framelock state/framelock/* | xargs)" '700 600'
  serve --state other
  [[ $(await server '^fingerprint ') != "$printed" ]] || fail "two folders hold one certificate"
}

test_a_server_with_no_writable_home_warns_and_serves() {
  touch file
  export XDG_STATE_HOME=$PWD/file
  serve
  gets_through "$address"
  complains "only for this run"
  await server 'cannot keep a certificate.*give --state' >/dev/null
  exits 2 "$server" --listen 127.0.0.1:0 --state file/folder
  complains "cannot keep a certificate"
}

test_an_authority_vouches_for_one_name_and_through_a_renewal() {
  own_state
  issue_for_localhost
  export SSL_CERT_FILE=$PWD/root.pem
  serve --cert chain.pem --key site.key
  same "$(await server '^fingerprint ')" "$(fingerprint_of site.pem)"
  local port=${address##*:}
  gets_through "https://localhost:$port/"
  gets_through "$address"
  complains "first visit to $address"

  issue_for_localhost
  kill -HUP "${pids[server]}"
  await server "loaded the certificate $(fingerprint_of site.pem)" >/dev/null
  gets_through "localhost:$port"
  exits 1 "$bot" "$address" 30
  complains "its certificate has changed"

  # With no signal, the server finds this one by itself.
  issue site '' -addext subjectAltName=DNS:localhost
  cp site.pem chain.pem
  await server "loaded the certificate $(fingerprint_of site.pem)" >/dev/null
  exits 1 "$bot" "localhost:$port" 30
  complains "no authority vouches for its certificate any more"
  complains "--accept-certificate $(fingerprint_of site.pem)"
}

test_a_bad_renewal_leaves_the_old_certificate_in_use() {
  own_state
  issue site
  serve --cert site.pem --key site.key
  gets_through "$address"
  : >site.key
  kill -HUP "${pids[server]}"
  await server 'site.key: it holds no private key.*goes on with the certificate' >/dev/null
  gets_through "$address"
  stop_server
}

test_a_certificate_that_cannot_be_used_is_named_with_the_reason() {
  issue_for_localhost
  openssl pkey -in site.key -aes128 -passout pass:secret -out locked.key
  head -c -100 chain.pem >cut.pem
  refused() {
    exits 2 "$server" --listen 127.0.0.1:0 "${@:2}"
    complains "$1"
  }
  refused 'give both --cert and --key' --cert chain.pem
  refused 'missing.pem: No such file' --cert missing.pem --key site.key
  refused 'site.key: it holds no certificate' --cert site.key --key site.key
  refused 'cut.pem: a certificate of the chain is damaged' --cert cut.pem --key site.key
  refused 'root.key: it is not the key of the first certificate in chain.pem' --cert chain.pem --key root.key
  refused 'locked.key: it holds no private key in PEM form that needs no password' --cert chain.pem --key locked.key
}

run_tests
