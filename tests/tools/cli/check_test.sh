#!/usr/bin/env bash
source tests/tools/cli/suite.sh

# A wall of 7 tiles, which a jump of 41.67 px cannot clear, with a long way round below it.
course() {
  cat >course.level <<'END'
####################
#..................#
#..................#
#..................#
#..................#
#........#.........#
#........#.........#
#........#.........#
#........#.........#
#........#.........#
#........#.........#
#.....1..#..G......#
#..############----#
#..................#
#..................#
#..................#
####################
END
  printf 'model = "friction"\n' >tuning.toml
}

# check LINE...
check() { printf '%s\n' 'level course.level' 'tuning tuning.toml' "$@" >course.check; }

test_a_retune_that_opens_a_shortcut_breaks_a_never_with_inputs_that_replay() {
  course
  check 'budget 600000' 'never status == won and frame < 180'
  exits 0 framelock verify .
  prints 'line 4: never status == won and frame < 180: it held through 6'
  prints '1 passed, 0 failed'
  echo 'jump_speed = 2.5' >>tuning.toml
  exits 1 env GITHUB_ACTIONS=true framelock verify . --json r.json --junit r.xml --report r.html
  prints 'FAIL course.check: line 4 does not hold: never status == won and frame < 180'
  prints '::error file=course.check,line=4,'
  xmllint --xpath 'string(//testcase[@name="course.check"]/failure)' r.xml | grep -q RIGHT || fail 'no inputs in JUnit'
  grep -q '"recording":' r.html || fail 'the report has nothing to watch'
  { head -n 2 course.check && jq -r '.replays[0].claims[0].inputs[]' r.json; } >shortcut.replay
  echo 'expect status == won and frame < 180' >>shortcut.replay
  exits 0 framelock run shortcut.replay
  exits 0 framelock view course.check -o watch.html
}

test_the_verdict_is_the_same_on_any_number_of_threads() {
  course
  check 'budget 50000' 'never y < 60' 'never y < 0'
  exits 1 framelock verify . --jobs 1 --json one.json
  exits 1 framelock verify . --jobs 4 --json four.json
  cmp one.json four.json
  same "$(jq -c '[.replays[0].claims[].holds]' one.json)" '[false,true]'
}

test_beatable_says_why_a_level_is_not() {
  course
  check beatable
  exits 0 framelock verify course.check
  prints 'line 3: beatable: a route of'
  check beatable 'budget 1'
  exits 1 framelock verify course.check
  prints 'though one may exist'
  sed -i 's/----/####/; s/^#\.\.\.\.\.\.\.\.\./#........#/' course.level
  check beatable
  exits 1 framelock verify course.check
  prints 'the goal is walled off'
  sed -i 's/G/./' course.level
  exits 1 framelock verify course.check
  prints 'the level has no goal'
  check 'beatable x < 24'
  exits 0 framelock verify course.check
}

test_random_play_finds_what_lies_off_every_route() {
  printf '......\n.1.^.G\n######\n' >course.level
  printf 'model = "friction"\n' >tuning.toml
  check 'budget 100000' 'never deaths >= 2'
  exits 1 framelock verify .
  prints 'deaths >= 2 came true'
}

test_a_game_stands_in_place_of_a_tuning() {
  own_core
  printf 'game game.toml\nbudget 20000\nbeatable x > 100\nnever y < 90\n' >hop.check
  exits 0 framelock verify .
  exits 1 framelock verify . --set game.gravity=0.1
  prints 'y < 90 came true'
  echo 'program = ["true"]' >game.toml
  exits 2 framelock verify .
  complains 'it needs a core or a ROM'
}

test_a_core_is_beaten_by_a_replay_that_is_retimed_for_its_keys() {
  own_core
  printf 'game game.toml\n2 -\n6 A\n' >jump.replay
  exits 0 framelock bless .
  local top
  top=$(awk -F, '$1 == "frame" { for (i = 1; i <= NF; ++i) if ($i == "y") y = i } END { print $y }' jump.golden.csv)
  printf 'game game.toml\nbudget 5000\nbeatable y <= %s\n' "$top" >hop.check
  exits 0 framelock verify hop.check
  prints 'the inputs of jump.replay win in'
  exits 0 framelock verify hop.check --set game.gravity=0.26
  prints 'the inputs of jump.replay, retimed, win in'
}

# A budget of one frame finds nothing, so only a replay can break this.
high_jump() {
  suite && rm jump.*
  mkdir checks && printf 'level ../room.level\ntuning friction\nbudget 1\nnever y < 0\n' >checks/roof.check
  printf 'level room.level\ntuning tuning.toml\n%s\n' "$1" >high.replay
}

test_a_replay_of_any_shard_breaks_a_never() {
  high_jump $'9 RIGHT\nwait vx == 0\ntrace from here\n40 A'
  exits 0 framelock bless .
  exits 1 framelock verify . --jobs 1 --json one.json
  prints 'shrunk from high.replay'
  exits 1 framelock verify high.replay walk.replay checks --jobs 4 --json four.json
  cmp one.json four.json
  exits 1 framelock verify . --shard 3/3
  prints '0 passed, 1 failed'
  { printf 'level room.level\ntuning friction\n' && jq -r '.replays[0].claims[0].inputs[]' one.json; } >again.replay
  echo 'expect y < 0' >>again.replay
  exits 0 framelock run again.replay
}

test_a_check_that_is_named_alone_is_tried_on_the_replays_beside_it() {
  high_jump '40 A'
  sed 's|\.\./||' checks/roof.check >roof.check
  exits 1 framelock verify roof.check
  exits 0 framelock view roof.check -o roof.html
}

test_a_replay_breaks_a_never_only_by_its_inputs_on_that_level() {
  high_jump $'set y = -8\n1 -'
  cp room.level other.level
  printf 'level other.level\ntuning friction\n40 A\n' >other.replay
  exits 0 framelock bless .
  echo 'level room.level' >bad.replay
  exits 2 framelock verify .
  prints 'from seed 1, and in'
  # A jump rises 41.67 px from y = 24 with the check's tuning.
  rm bad.replay && sed -i 's/y < 0/y < -30/' checks/roof.check
  printf 'model = "friction"\njump_speed = 9\n' >springy.toml
  printf 'level room.level\ntuning springy.toml\n10 A\nexpect y < -30\n' >springy.replay
  exits 0 framelock bless .
  exits 0 framelock verify .
  prints 'from seed 1, and in 3 replays'
}

test_a_check_is_read_as_it_is_typed_or_refused_by_line() {
  course
  printf '\xEF\xBB\xBFNever Y < 0  # the roof\r\n\tTUNING tuning.toml\r\nbudget 900\r\nlevel course.level' >course.check
  exits 0 framelock verify .
  while IFS='|' read -r line message; do
    check "$line"
    exits 2 framelock verify .
    complains "course.check:3: $message"
  done <<'END'
beatible|unknown keyword 'beatible'; did you mean 'beatable'?
never z < 0|unknown column 'z'
never|'' is not COLUMN OP VALUE
30 RIGHT|a check finds its own inputs
budget 0|the budget must be a whole number
version 2|this check is version 2
# nothing|the check claims nothing
END
}

test_other_commands_leave_checks_to_verify() {
  suite
  printf 'level room.level\ntuning tuning.toml\nnever x > 0\n' >room.check
  echo 'expect status == won' >>walk.replay
  exits 0 framelock bless .
  prints '0 blessed, 2 unchanged'
  exits 0 framelock sweep . --vary friction.gravity=0.05:0.06
  exits 0 framelock repair .
  exits 2 framelock run room.check
  complains 'a check is no replay'
  exits 0 framelock verify . --shard 2/2
  exits 1 framelock verify . --shard 1/2
  prints 'FAIL room.check'
}

run_tests
