#!/usr/bin/env bash
source tests/tools/cli/suite.sh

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

# weakened FILE BEFORE NOW ROWS: review has these rows, or none, for such an edit. A ; ends a line.
weakened() {
  local head='level room.level;tuning tuning.toml;'
  tr ';' '\n' <<<"$head$2" >"game/$1"
  framelock bless game >/dev/null 2>&1 || true
  commit
  tr ';' '\n' <<<"$head$3" >"game/$1"
  exits 0 framelock review game --base main
  same "$(output | sed -n '/^Weakened/,/^$/p' | sed -n "s|^  game/$1  *||p" | sed 's/   */|/g' | paste -sd';')" "$4"
}

test_a_replay_that_asks_less_is_listed_as_weakened() {
  committed_suite
  weakened a.replay 'pinned;9 RIGHT;expect x > 9 and y > 0' '9 RIGHT;expect x > 9' \
    'pinned removed|pinned;expect removed|y > 0 (line 5)'
  prints '0 gone, 2 unchanged, 1 weakened'
  exits 0 framelock review game --base main --markdown r.md --report r.html
  exits 0 grep -F '{"label":"weakened","text":"pinned removed: pinned"}' r.html
  exits 0 grep -A 5 '^### Weakened (2)' r.md
  # shellcheck disable=SC2016 # They are Markdown's backticks.
  prints '| `game/a.replay` | expect removed | `y > 0 (line 5)` |  |'
  weakened a.replay '9 -;expect x > 9' '9 -;expect x >= 9' 'expect loosened|x > 9 (line 4)|x >= 9 (line 4)'
  weakened a.replay '9 -;expect status == playing' '9 -;expect status != dead' \
    'expect loosened|status == playing (line 4)|status != dead (line 4)'
  weakened a.replay '9 -;expect x > 9' '9 -;expect x < 99' 'expect changed|x > 9 (line 4)|x < 99 (line 4)'
  weakened a.replay '9 -;expect x > 9' 'expect x > 9;9 -' 'expect moved|x > 9 (line 4)|x > 9 (line 3)'
  weakened a.replay '9 -;expect x > 9' '1 -;expect x > 9;9 -' 'expect moved|x > 9 (line 4)|x > 9 (line 4)'
  weakened a.replay '1 -;expect x > 9;1 -;expect x > 9' '2 -;expect x > 9' 'expect removed|x > 9 (line 4)'
  weakened a.replay '9 -' '8 -' 'replay shortened|9 frames|8 frames'
  weakened a.replay '5 -;4 -' '5 -;trace from here;4 -' 'replay shortened|9 frames|4 frames'
  weakened a.replay '1 -;wait frame == 9' '1 -' 'replay shortened|9 frames|1 frame'
}

test_a_replay_that_asks_as_much_is_not_weakened() {
  committed_suite
  weakened a.replay '9 -;expect x > 9 and y > 0' '# Note;4 -;5 -;expect Y > 0.0;expect p1.x>9' ''
  weakened a.replay '9 -;expect x > 9;expect x != 3;expect status != dead' \
    'pinned;9 -;expect x == 12 and status == playing' ''
  weakened a.replay '4 RIGHT;expect x > 1;4 -;expect x > 2' '2 RIGHT;expect x > 1;2 A;expect x > 2;4 -;expect x > 2' ''
  weakened a.replay '1 -;wait frame == 9' '9 -' ''
}

test_a_check_that_claims_less_is_listed_as_weakened() {
  committed_suite
  weakened a.check 'beatable;never y < 0' 'beatable' 'claim removed|never y < 0 (line 4)'
  weakened a.check 'never y < 0' 'never y < 0 and x > 5' \
    'claim loosened|never y < 0 (line 3)|never y < 0 and x > 5 (line 3)'
  weakened a.check 'beatable x > 50' 'beatable x > 5' 'claim loosened|beatable x > 50 (line 3)|beatable x > 5 (line 3)'
  weakened a.check 'never y < 0' 'never y < 0;budget 10' 'budget lowered|5000000 frames|10 frames'
  weakened a.check 'beatable;never y < 0' 'budget 9000000;never y < 5;beatable status == won and frame < 99' ''
  sed -i 's/^tuning .*/tuning runner/' game/a.check
  exits 0 framelock review game --base main --report r.html
  prints 'claims redirected'
  exits 0 grep -F '"label":"weakened","meaning"' r.html
}

test_a_column_that_is_no_longer_checked_is_listed_once() {
  git init --quiet
  echo 'program = ["sh", "-c", "echo x,y,z; while read -r _; do echo 1,2,3; done"]' >game.toml
  printf 'game game.toml\n2 -\n' | tee a.replay >b.replay
  printf '\xfe\xff\xff\xea' >idle.gba && truncate --size 1024 idle.gba
  printf '%s\n' 'rom = "idle.gba"' 'tick = "frame"' '[watch]' 'hp = { address = 0x03000000, type = "u32" }' \
    'mp = { address = 0x03000004, type = "u8" }' >rom.toml
  printf 'game rom.toml\n1 -\n' >c.replay
  printf 'game rom.toml\nnever hp > 0\n' >c.check
  exits 0 framelock bless .
  commit
  sed -i 's/,z;/;/; s/,3;/;/' game.toml
  sed -i '/^mp/d; s/u32/u8/; 1a buttons = "A"' rom.toml
  exits 0 framelock bless .
  sed -i -E '/^#/d; s/,[^,]*$//' b.golden.csv
  exits 0 framelock review . --base HEAD
  same "$(output | sed -n '/^Weakened/,/^$/p' | tail -n +3 | tr -s ' ')" " b.replay column cut from its golden y
 game.toml watch removed z
 rom.toml watch narrowed hp = 0x03000000 as u32 hp = 0x03000000 as u8
 rom.toml watch removed mp
 rom.toml buttons narrowed any A"
}

# sees_a_retune FOLDER: nothing has changed there since HEAD, until gravity does.
sees_a_retune() {
  exits 0 framelock review "$1" --base HEAD
  prints '0 moved, 0 new, 0 gone, 2 unchanged'
  find "$1" -name tuning.toml -exec sed -i '$a gravity = 0.1' {} +
  exits 0 framelock bless "$1"
  exits 0 framelock review "$1" --base HEAD
  prints '1 moved, 0 new, 0 gone, 1 unchanged'
}

test_a_submodule_is_compared_with_its_old_commit() {
  mkdir inner outer && (cd inner && committed_suite)
  cd outer && git init --quiet
  git -c protocol.file.allow=always submodule --quiet add ../inner sub && commit
  sees_a_retune .
  (cd sub && git rm --quiet game/walk.replay && commit)
  for path in . sub/game; do
    exits 0 framelock review $path --base HEAD
    prints '1 moved, 0 new, 1 gone'
  done
}

test_a_sparse_and_partial_clone_needs_only_its_own_files() {
  mkdir whole && (cd whole && committed_suite && cp -r game other && echo x >other/unseen && commit)
  git -C whole config uploadpack.allowFilter true
  git clone --quiet --filter=blob:none --sparse "file://$PWD/whole" part
  git -C part sparse-checkout set game
  rm -rf whole && cd part
  sees_a_retune .
  prints '2 not checked out'
}

test_old_files_pass_through_the_filters_that_they_had() {
  git init --quiet
  printf '#!/bin/sh\nexec gzip --no-name "$@"\n' >squeeze && chmod +x squeeze
  git config filter.zip.clean ./squeeze && git config filter.zip.smudge './squeeze -d'
  printf '*.csv filter=zip\n*.replay eol=crlf\n' >.gitattributes
  suite
  commit 2>/dev/null
  sees_a_retune .
  git config filter.zip.smudge 'gzip -d'
  rm .gitattributes
  exits 0 framelock review . --base HEAD
  prints '1 moved, 0 new, 0 gone, 1 unchanged'
}

test_links_are_followed_as_they_were() {
  committed_suite
  mkdir store && ln -s store shelf && mv game/jump.golden.csv store/rows && mv game/walk.replay store/inputs
  echo 'expect x > 0' >>store/inputs
  ln -s ../shelf/rows game/jump.golden.csv && ln -s ../store/inputs game/walk.replay
  commit
  sees_a_retune game
  sed -i '/^expect/d' store/inputs
  exits 0 framelock review game --base HEAD
  prints 'game/walk.replay  expect removed'
}

test_a_file_that_git_was_told_not_to_look_at_is_read_from_git() {
  committed_suite
  git update-index --assume-unchanged game/jump.golden.csv
  sees_a_retune game
}

run_tests
