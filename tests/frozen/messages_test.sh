#!/usr/bin/env bash
# A released peer knows each field by its number and type, so none may go or change.
source tests/support/shell.sh
readonly runfiles=$PWD

# Prints each field after the path of its message, as in `Roster.Seat: bool taken = 1;`.
fields() {
  awk '{ sub(/ *\/\/.*/, "") }
    /\{$/ { depth++; path[depth] = $1 == "oneof" ? path[depth - 1] : path[depth - 1] "." $2 }
    $1 == "}" { depth-- }
    / = [0-9]+;/ { $1 = $1; print substr(path[depth], 2) ": " $0 }' "$runfiles"/net/protocol/*.proto
}

# Version 2's list names each field after the last message that began before it.
fields_in_old_form() {
  awk '{ sub(/ *\/\/.*/, "") }
    $1 == "message" || $1 == "enum" { owner = $2 }
    / = [0-9]+;/ { $1 = $1; print owner ": " $0 }' "$runfiles"/net/protocol/*.proto
}

# Protocol 3 has no token in a sealed datagram, and does not negotiate its version. Matches, and the
# Goodbye that tells an old client to upgrade, need the rest.
test_every_other_field_of_version_2_is_still_there() {
  fields_in_old_form >today
  exits 0 grep --invert-match --line-regexp --fixed-strings --file today "$runfiles/tests/frozen/v2/messages.txt"
  same "$(output)" "$(printf '%s\n' 'ServerDatagram: bytes token = 1;' 'ServerDatagram: Relay relay = 2;' \
    'Hello: uint32 newest_version = 8;' 'Welcome: uint32 version = 6;')"
}

test_every_field_of_version_3_is_still_there() {
  fields >today
  exits 1 grep --invert-match --line-regexp --fixed-strings --file today "$runfiles/tests/frozen/v3/messages.txt"
}

run_tests
