#!/usr/bin/env bash
# A released peer knows each field by its number and type, so none may go or change.
source tests/support/shell.sh
readonly runfiles=$PWD

fields() {
  awk '{ sub(/ *\/\/.*/, "") }
    $1 == "message" || $1 == "enum" { owner = $2 }
    / = [0-9]+;/ { $1 = $1; print owner ": " $0 }' "$runfiles"/net/protocol/*.proto
}

test_every_field_of_version_2_is_still_there() {
  fields >today
  exits 1 grep --invert-match --line-regexp --fixed-strings --file today "$runfiles/tests/frozen/v2/messages.txt"
}

run_tests
