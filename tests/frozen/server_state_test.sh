#!/usr/bin/env bash
# Windows have pinned a server's certificate, so a later server must find it in its old folder.
# The sample's key was made for this test, and guards nothing.
source tests/net/serving.sh
readonly runfiles=$PWD

test_a_server_goes_on_with_the_certificate_in_its_folder() {
  local kept=$runfiles/tests/frozen/v3/state/server.pem
  install -D "$kept" "$XDG_STATE_HOME/framelock/server.pem"
  serve
  same "$(await server '^fingerprint ')" "$(openssl x509 -in "$kept" -noout -fingerprint -sha256 | cut -d = -f 2)"
  exits 0 cmp "$kept" "$XDG_STATE_HOME/framelock/server.pem"
}

run_tests
