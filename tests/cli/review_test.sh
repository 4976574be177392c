#!/usr/bin/env bash
source tests/cli/suite.sh

# `suite`, in the folder game of a repository whose branch main holds it.
committed_suite() {
  git init --quiet --initial-branch main
  mkdir game && (cd game && suite)
  commit
}

test_a_blessed_retune_shows_its_keys_its_feel_and_what_moved() {
  committed_suite
  printf 'gravity = 0.1\n' >>game/tuning.toml
  sed -i 's/\.\.G/^.G/' game/room.level
  exits 0 framelock bless game
  commit
  before=$(snapshot)
  exits 0 framelock review game --base HEAD~1
  prints 'since HEAD~1: 1 outcome changed, 1 moved, 0 new, 0 gone, 0 unchanged'
  same "$(snapshot)" "$before"
  exits 0 framelock review game --base HEAD~1 --markdown r.md --report r.html
  # shellcheck disable=SC2016 # They are Markdown's backticks.
  for row in 'Keys changed for 2 replays, in `game/tuning.toml`' '| `gravity` | `0.046875` | `0.09765625` |' \
    '| `jump_height` | `41.67` | `19.49` | `px` |' '| `game/jump.replay` | 6 | unchanged: neither'; do
    exits 0 grep -F -- "$row" r.md
  done
  exits 0 grep -A 4 'Outcomes changed (1)' r.md
  prints 'before; now dies on frame'
  exits 0 grep -F 'gravity changed from 0.046875' r.html
  exits 0 framelock review game --base HEAD
  prints '0 outcomes changed, 0 moved, 0 new, 0 gone, 2 unchanged'
}

test_a_retune_that_is_not_blessed_or_only_set_shows_too() {
  committed_suite
  exits 0 framelock review game --base main --set friction.gravity=0.1
  prints '1 moved, 0 new, 0 gone, 1 unchanged'
  echo 'expect y > 99' >>game/jump.replay
  exits 0 framelock review game --base main
  prints 'game/jump.replay  line 6: expect y > 99'
}

test_a_match_that_cannot_be_played_is_not_counted_as_unchanged() {
  committed_suite
  : >game/full-disk.match
  exits 0 framelock review game --base main
  prints '0 new, 0 gone, 2 unchanged, 1 skipped'
}

test_the_keys_of_a_core_are_reviewed_like_a_tuning() {
  git init --quiet
  own_core
  printf 'game game.toml\n5 -\n30 A\n' >jump.replay
  exits 0 framelock bless .
  commit
  sed -i 's/0.25/0.5/' game.toml
  exits 0 framelock bless .
  exits 0 framelock review . --base HEAD
  prints 'Keys changed for 1 replay, in game.toml'
  prints 'jump_height'
  prints '1 moved'
}

test_a_golden_that_was_edited_since_is_read_from_git() {
  committed_suite
  sed -i -E 's/^(3,1,[^,]*),12,/\1,13,/' game/jump.golden.csv
  rm game/walk.golden.csv
  exits 0 framelock review game --base main
  prints '0 moved, 0 new, 0 gone, 2 unchanged'
}

test_new_and_gone_are_named_from_any_folder() {
  committed_suite
  mkdir other && cp game/* other && commit
  mv game/walk.replay game/stroll.replay
  rm other/*.replay
  cd other
  exits 0 framelock review ../game --base main
  prints '0 moved, 1 new, 1 gone, 1 unchanged'
  prints '  ../game/stroll.replay  60'
  prints '  ../game/walk.replay'
  exits 0 framelock review . --base main
  prints '0 new, 2 gone, 0 unchanged'
  exits 0 framelock review ../game/jump.replay --base main
  prints '0 new, 0 gone, 1 unchanged'
}

test_an_unreadable_replay_puts_no_other_out_of_step() {
  committed_suite
  for i in {1..9}; do cp game/walk.replay "game/w$i.replay" && echo "$i LEFT" >>"game/w$i.replay"; done
  exits 0 framelock bless game
  commit
  rm game/*.golden.csv
  echo '1 JUMP' >>game/w2.replay
  exits 2 framelock review game --base main --jobs 1
  complains 'w2.replay:5: unknown button'
  prints '0 moved, 0 new, 0 gone, 10 unchanged, 1 unreadable'
}

test_each_way_of_having_no_base_has_its_own_message() {
  mkdir loose && (cd loose && suite)
  exits 2 framelock review loose --base main
  complains 'loose: review reads old goldens from git, and finds no git repository here'
  mkdir full && (cd full && committed_suite && commit)
  for base in mian --output=x HEAD:game ^HEAD; do
    exits 2 framelock review full --base="$base"
    complains 'the repository has no such revision'
  done
  git clone --quiet --depth 1 "file://$PWD/full" shallow
  exits 2 framelock review shallow --base HEAD~1
  complains 'shallow clone'
  exits 2 framelock review full loose --base main
  complains 'loose: is outside the git repository'
  exits 2 env PATH="$PWD" "$(command -v framelock)" review full --base main
  complains "'git' cannot be started"
}

test_names_stay_text_in_markdown() {
  committed_suite
  local name=$'`a`|<b>@c\\|[d](e)\n# f'
  cp game/jump.replay "game/$name.replay"
  exits 0 framelock bless game
  commit
  exits 0 framelock review game --base main --set friction.gravity=0.1 --markdown r.md
  # shellcheck disable=SC2016 # They are Markdown's backticks.
  exits 0 grep -F '| `` game/`a`\|<b>@c\\x7c[d](e)\n# f.replay `` | 6 |' r.md
}

test_the_markdown_of_a_large_suite_fits_a_comment() {
  committed_suite
  local long i
  long=$(printf 'é%.0s' {1..100})
  for i in {1..400}; do
    printf 'level room.level\ntuning tuning.toml\n1 A\n' | tee "game/moved$i$long.replay" >"game/gone$i$long.replay"
  done
  exits 0 framelock bless game
  commit
  for i in {1..400}; do mv "game/gone$i$long.replay" "game/new$i$long.replay"; done
  exits 0 framelock review game --base main --set friction.gravity=0.1 --markdown r.md
  (($(wc -c <r.md) > 50000 && $(wc -c <r.md) < 65536)) || fail "it has $(wc -c <r.md) bytes"
  exits 0 grep -F '401 moved, 400 new, 400 gone' r.md
  same "$(grep -c '^and [0-9]* more$' r.md)" 3
  same "$(($(grep -c '^| .game/' r.md) + $(awk '/^and/ { n += $2 } END { print n }' r.md)))" 1201
}

run_tests
