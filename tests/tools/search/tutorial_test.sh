#!/usr/bin/env bash

source tests/support/tutorial.sh

test_the_tutorial_shows_what_its_commands_print() {
  follow tutorial.md
  exits 0 framelock verify .
}

run_tests
