#!/usr/bin/env bash
maps=$PWD/tests/tools/maps/tiled
origin=$PWD/tools/cli/starter/origin.sh
source tests/tools/cli/suite.sh

test_init_writes_a_folder_that_verifies_and_overwrites_nothing() {
  exits 0 framelock init 'my game'
  exits 0 framelock verify 'my game'
  prints '2 passed'
  grep -q 'framelock verify' 'my game/.github/workflows/framelock.yml' || fail "no workflow"
  rm 'my game/levels/gap.level'
  before=$(snapshot)
  exits 2 framelock init 'my game'
  same "$(snapshot)" "$before"
}

test_the_workflow_builds_a_core_where_it_stands_in_the_repository() {
  git init --quiet
  exits 0 framelock init 'src/my "game"' --core
  prints 'move the workflow to'
  exits 0 cat 'src/my "game"/.github/workflows/framelock.yml'
  prints 'working-directory: "src/my \"game\""'
  prints 'verify . --strict'
  exits 0 framelock init script --program
  exits 1 grep -E 'make|@[A-Z]+@' script/.github/workflows/framelock.yml
  # shellcheck disable=SC2016
  exits 2 framelock init '${{ secrets.KEY }}' --core
  complains 'GitHub would evaluate it'
}

test_the_workflow_is_given_a_url_that_needs_no_key_and_holds_no_password() {
  git init --quiet
  git remote add origin nowhere
  for url in git@example.org:team/fl.git ssh://git@example.org:22/team/fl.git \
    https://me:secret@example.org/team/fl.git https://example.org/team/fl.git; do
    git remote set-url origin "$url"
    exits 0 "$origin"
    same "$(output | head -n 1)" 'STABLE_FRAMELOCK_URL https://example.org/team/fl.git'
  done
}

test_init_folds_goldens_in_a_diff_and_keeps_other_attributes() {
  git init --quiet
  printf '*.png binary' >.gitattributes
  exits 0 framelock init .
  same "$(git check-attr linguist-generated gap.golden.csv)" 'gap.golden.csv: linguist-generated: set'
  same "$(git check-attr binary a.png)" 'a.png: binary: set'
}

test_run_prints_a_row_for_each_player_and_frame() {
  suite
  printf 'level room.level\ntuning runner\nplayers 2\n2 - | A\n' >two.replay
  exits 0 framelock run two.replay
  same "$(output | grep -v '^#' | cut -d, -f1-5 | xargs)" \
    'frame,player,buttons,x,y 1,1,-,13,24 1,2,A,13,23 2,1,-,14,24 2,2,A,14,22'
}

test_run_prints_nothing_of_a_replay_that_is_bad_further_down() {
  suite
  echo '1 SPACE' >>jump.replay
  exits 2 framelock run jump.replay
  same "$(output)" ''
}

test_output_that_cannot_be_written_is_an_error() {
  suite
  exits 2 bash -c 'framelock run jump.replay >/dev/full'
}

test_diff_compares_files_and_pipes() {
  suite
  exits 0 framelock diff jump.golden.csv <(framelock run jump.replay)
  exits 1 framelock diff jump.golden.csv <(framelock run jump.replay --set friction.jump_speed=3)
  prints 'frame 6 of 26'
  prints 'jump_speed changed from 2 to 3'
  exits 2 framelock diff <(printf 'x\n1\n') <(printf 'y\n1\n')
  complains 'share no state column'
}

test_a_tiled_map_works_wherever_a_level_does() {
  exits 0 framelock level "$maps/zstd.tmx"
  output >printed.level
  printf 'level printed.level\ntuning friction\n40 RIGHT\n' >text.replay
  printf 'level %s\ntuning friction\n40 RIGHT\n' "$maps/gzip.tmj" >map.replay
  exits 0 framelock run map.replay
  same "$(output)" "$(framelock run text.replay)"
}

test_a_built_in_level_works_by_name_unless_a_file_has_it() {
  exits 0 framelock solve meadow -o won.replay
  exits 0 framelock bless won.replay
  exits 0 framelock level meadow
  same "$(output)" "$(framelock level won.level)"
  echo '1G' >meadow
  same "$(framelock level meadow)" 1G
}

test_bad_usage_exits_2_with_a_reason() {
  exits 2 framelock
  exits 2 framelock verfy .
  complains "did you mean 'verify'?"
  exits 2 framelock verify
  exits 2 framelock verify . --jobs 0
  complains 'from 1 to 1024'
  exits 2 framelock verify . --set friction.gravity=99
  complains 'from 0 to 4'
  exits 0 framelock verify --help
  prints '--shard'
}

test_the_version_comes_first() {
  same "$(framelock --version | sed -n 1p)" 'framelock 0.2.0'
}

test_help_fits_a_terminal_and_gives_defaults() {
  local command
  for command in '' $(framelock --help | sed -n '/^Subcommands/,$s/^  \([a-z]\+\) .*/\1/p'); do
    exits 0 framelock ${command:+"$command"} --help
    same "$(output | grep -E '.{81}')" ''
  done
  exits 0 framelock fuzz --help
  same "$(output | tr -s ' \n' ' ' | grep -oE 'by default, [0-9]+' | cut -d' ' -f3 | xargs)" '1 5000000 1 20 1024'
  exits 0 framelock --print-manual
  prints 'by default, 2345'
}

test_completion_offers_commands_and_their_options() {
  eval "$(framelock --print-completion)"
  COMP_WORDS=(framelock ver) COMP_CWORD=1 && _framelock
  same "${COMPREPLY[*]}" verify
  COMP_WORDS=(framelock bless --re) COMP_CWORD=2 && _framelock
  same "${COMPREPLY[*]}" --review
}

run_tests
