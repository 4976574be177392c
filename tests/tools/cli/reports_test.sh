#!/usr/bin/env bash
source tests/tools/cli/suite.sh

# One pass, one failure and one error. The failure has a name that is markup in every report.
odd=$'a<b>&"c",%d:\x01\xff'
mixed_suite() {
  suite
  mv jump.replay "$odd.replay"
  mv jump.golden.csv "$odd.golden.csv"
  printf 'level room.level\ntuning friction\n1 ]]>\n' >bad.replay
  exits 2 "$@" --set friction.gravity=0.1
}

test_junit_is_well_formed_and_counts_each_result() {
  mixed_suite framelock verify . --junit out/results.xml
  query() { xmllint --xpath "$1" out/results.xml; }
  same "$(query 'concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)')" 311
  same "$(query 'string(//testcase[failure]/@name)')" 'a<b>&"c",%d:\x01\xff.replay'
  # Jenkins' schema refuses these attributes, and a time with more than three decimals.
  same "$(query 'count(/testsuites/@skipped | //testcase/@file)')" 0
  [[ $(query 'concat(/testsuites/@time, " ", //testsuite/@time)') =~ ^([0-9]+\.[0-9]{3}\ ?){2}$ ]] ||
    fail "a suite has no time"
  query 'string(//failure)' | grep -q 'gravity changed' || fail "the failure has no cause"
}

test_json_holds_the_difference_as_data() {
  mixed_suite framelock verify . --json results.json
  same "$(jq -c '[.version, .passed, .failed, .errors]' results.json)" '[1,1,1,1]'
  same "$(jq -c '.replays[0].difference | [.frame, .player, .line, .fields.vy, .outcome_changed]' results.json)" \
    '[6,1,4,{"golden":-1.9531,"now":-1.9023},false]'
}

test_github_gets_one_escaped_annotation_on_each_line_at_fault() {
  mixed_suite env GITHUB_ACTIONS=true framelock verify .
  same "$(output | grep -ac '^::error ')" 2
  prints '::error file=a<b>&"c"%2C%25d%3A'
  prints '.replay,line=4,title=framelock::frame 6 of 26, player 1 (A, line 4)%0A'
  prints '::error file=bad.replay,line=3,'
}

test_files_are_written_whatever_becomes_of_the_streams() {
  suite
  cp jump.golden.csv orphan.golden.csv
  exits 0 bash -c 'framelock verify . --junit a.xml 2>/dev/full'
  # Enough failures to fill any buffer.
  for i in {1..99}; do cp jump.replay "new$i.replay"; done
  exits 2 bash -c 'framelock verify . --junit b.xml >/dev/full 2>&1'
  framelock verify . --junit c.xml 2>&1 | true || true
  exits 0 xmllint --noout a.xml b.xml c.xml
  exits 2 bash -c 'framelock verfy 2>/dev/full'
}

test_what_only_looks_checked_is_marked_and_fails_when_strict() {
  suite
  mv jump.replay jump.replay.txt
  grep -v '^#' walk.golden.csv | cut -d, -f1,19 >fewer && mv fewer walk.golden.csv
  exits 0 env GITHUB_ACTIONS=true framelock verify . --junit r.xml --json r.json
  prints '::warning file=jump.golden.csv,line=1,title=framelock::an orphaned golden'
  prints '::warning file=walk.replay,line=1,title=framelock::not checked, as the golden lacks them: buttons, x'
  same "$(xmllint --xpath 'string(//testcase[skipped]/@name)' r.xml)" jump.golden.csv
  exits 0 grep -F 'warning: not checked' r.xml
  same "$(jq -c '[.passed, .failed, .orphans, (.replays | length)]' r.json)" '[1,0,["jump.golden.csv"],1]'
  exits 1 env GITHUB_ACTIONS=true framelock verify . --strict --junit r.xml --report r.html
  prints '0 passed, 2 failed'
  same "$(output | grep -c '^::error ')" 2
  same "$(xmllint --xpath 'count(//failure)' r.xml)" 2
  rm jump.golden.csv
  exits 0 framelock bless . --strict
  exits 0 framelock verify . --strict
}

test_a_pipe_gets_no_colour_and_a_command_that_is_safe_to_paste() {
  mixed_suite framelock verify .
  ! grep -q $'[\x1b\x01\r]' "$streams/out" "$streams/err" || fail "control characters were printed"
  prints "framelock bless 'a<b>&"
}

run_tests
