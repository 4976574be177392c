#!/usr/bin/env bash
# Triage and the workbench, on a ROM whose hero starts at x = 16 and walks 1.5 px a tick.
source tests/tools/cli/suite.sh

walker() {
  cat >game.toml <<END
rom = "$runfiles/tests/tools/machines/rom/walker-O2.elf"
setup = "title.replay"
buttons = "LEFT+RIGHT+A"
[watch]
x = { path = "hero.pos.x", scale = 256 }
y = { path = "hero.pos.y", scale = 256 }
[keys]
gravity = { path = "tuning.gravity", scale = 256 }
END
  printf '1 START\nwait x == 16\n' >title.replay
}

# frames COUNT LINE
frames() { head -n "$1" < <(yes "$2"); }

test_a_movie_becomes_ticks_from_power_on() {
  walker
  echo 'Platform GBA' >Header.txt
  # With L held, a tick takes three video frames.
  { echo 'LogKey:#Start|Right|L|' && frames 9 '|...|' && frames 2 '|S..|' && frames 5 '|...|' &&
    frames 10 '|.R.|' && frames 30 '|.RL|' && frames 5 '|...|' && echo '[/Input]'; } >'Input Log.txt'
  zip --quiet movie.bk2 Header.txt 'Input Log.txt'
  exits 0 framelock import movie.bk2 --game game.toml -o movie.replay
  same "$(grep -c -x -e 'game game.toml' -e 'setup none' -e '10 RIGHT' -e '10 RIGHT+L' movie.replay)" 4
  echo 'expect x == 46' >>movie.replay
  exits 0 framelock run movie.replay
  same "$(output | awk -F, '$1 == 1 { print $4 }')" 0
  exits 0 framelock cut movie.replay --from 30 -o end.replay
  exits 0 framelock run end.replay
  exits 2 framelock import movie.bk2 --game game.toml -o title.replay
  exits 2 framelock import movie.bk2 --game game.toml --tuning friction -o movie.replay
}

test_a_cut_may_end_in_a_crash() {
  walker
  printf 'game game.toml\n20 RIGHT\n1 UP\n20 -\n' >crash.replay
  exits 0 framelock cut crash.replay --from 19 --to 21 -o short.replay
  exits 1 framelock run short.replay
  complains 'short.replay:8: frame 3: '
  complains 'walker-O2.elf crashed'
}

test_a_retune_is_checked_repaired_and_reviewed() {
  walker
  printf 'game game.toml\n2 -\n15 A\nexpect y < 72\n' >jump.replay
  printf 'game game.toml\nbudget 600\nbeatable x > 30\n' >walk.check
  git init --quiet
  exits 0 framelock bless .
  commit
  exits 0 framelock verify .
  printf 'game game.toml\nbudget 600\nnever x < 10\n' >walk.check
  exits 1 framelock verify walk.check
  prints 'inputs  5 LEFT'
  exits 0 framelock review . --base HEAD --set game.gravity=0.125
  output | grep -qE 'gravity +0.25 +0.125' || fail 'the key is not shown'
  prints 'jump_height'
  sed -i 's/^15 A/8 A/' jump.replay
  exits 0 framelock repair . --in-place --time-limit 3000
  exits 0 framelock run jump.replay
}

run_tests
