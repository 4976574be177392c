#!/usr/bin/env bash

source tests/support/tutorial.sh

test_three_commands_lead_from_a_failure_to_its_line() { follow debugging.md; }

run_tests
