#!/usr/bin/env bash
# A released peer knows each field by its number and type, so none may go or change.
source tests/support/shell.sh
readonly runfiles=$PWD

fields() {
  awk '{ sub(/ *\/\/.*/, "") }
    $1 == "message" || $1 == "enum" { owner = $2 }
    / = [0-9]+;/ { $1 = $1; print owner ": " $0 }' "$runfiles"/net/protocol/*.proto
}

# Protocol 3 has no token in a sealed datagram, and does not negotiate its version. Matches, and the
# Goodbye that tells an old client to upgrade, need the rest.
test_every_other_field_of_version_2_is_still_there() {
  fields >today
  exits 0 grep --invert-match --line-regexp --fixed-strings --file today "$runfiles/tests/frozen/v2/messages.txt"
  same "$(output)" "$(printf '%s\n' 'ServerDatagram: bytes token = 1;' 'ServerDatagram: Relay relay = 2;' \
    'Hello: uint32 newest_version = 8;' 'Welcome: uint32 version = 6;')"
}

run_tests
