#!/usr/bin/env bash
# shellcheck disable=SC2016 # The scripts in quotes are the programs'.
source tests/tools/machines/games.sh

# Prints back what each player holds.
readonly echo_pads='echo held; tr " " "\n"'

test_the_starter_verifies_and_has_under_40_lines() {
  exits 0 framelock init . --program
  exits 0 framelock verify .
  (($(wc -l <hop.py) < 40))
  exits 1 framelock verify . --set game.gravity=0.2
  prints 'gravity changed from 0.25 to 0.2'
  exits 0 framelock feel game.toml --json
  # It rises by 3.75, 3.5, ... 0.25.
  same "$(jq '.. | .jump_height? // empty' <(output) | xargs printf %.0f)" 30
  exits 0 framelock sweep . --vary game.gravity=0.25:0.5:0.125
  prints '1 of 3 '
}

test_it_reads_a_line_a_frame_in_keyinput_order() {
  program "$echo_pads"
  replay a 'players 2' '2 A+RIGHT | -' '1 L | B+SELECT+START+LEFT+UP+DOWN+R'
  exits 0 framelock run a.replay
  prints frame,player,buttons,held
  same "$(column frame) $(column player) $(column held)" '1 1 2 2 3 3 1 2 1 2 1 2 17 0 17 0 512 494'
}

test_it_starts_in_the_game_files_folder_with_no_shell() {
  mkdir game
  printf '#!/bin/sh\necho folder,word; echo "${PWD##*/},$1"\n' >game/play && chmod +x game/play
  echo 'program = ["./play", "$HOME * > x"]' >game/game.toml
  printf 'game game/game.toml\n1 -\n' >a.replay
  exits 0 framelock run a.replay
  same "$(output | tail -n 1)" '1,1,-,game,$HOME * > x'
}

test_files_stand_in_for_the_streams() {
  echo 'echo chatter; { echo held; cat - "$1"; } >"${2#--out=}"' >game.sh
  echo 'program = ["sh", "game.sh", "{input}", "--out={trace}"]' >game.toml
  replay a '1 A' '1 B'
  exits 0 framelock run a.replay
  same "$(column held)" '1 2'
}

test_the_environment_has_players_level_and_keys() {
  program 'echo players,level,speed,name,stale
    for _ in 1 2; do
      echo "$FRAMELOCK_PLAYERS,$(cat "$FRAMELOCK_LEVEL"),$FRAMELOCK_KEY_TOP_SPEED,$FRAMELOCK_KEY_NAME,${FRAMELOCK_KEY_OLD-none}"
    done' '[keys]' 'top-speed = 1.5' 'name = "Ada"'
  mkdir replays && echo any-form >replays/one.map
  printf 'game ../game.toml\nlevel one.map\nplayers 2\n1 - | -\n' >replays/a.replay
  FRAMELOCK_KEY_OLD=1 exits 0 framelock run replays/a.replay
  prints 1,2,-,2,any-form,1.5,Ada,none
  exits 0 framelock run replays/a.replay --set game.top-speed=2
  prints 1,2,-,2,any-form,2,Ada,none
}

test_a_set_up_and_untraced_lines_are_played_but_not_shown() {
  program 'echo count; awk "{ print NR }"' 'setup = "title.replay"'
  echo '3 START' >title.replay
  replay a '2 A' 'trace from here' '2 -' 'expect count == 7'
  exits 0 framelock run a.replay
  same "$(column frame) $(column count)" '1 2 6 7'
}

test_an_empty_value_is_a_value() {
  program 'cat rows.csv'
  replay a '2 -'
  printf 'target\n""\n\nbeetle\n' >rows.csv
  exits 0 framelock bless .
  same "$(tail -n 2 a.golden.csv | xargs)" '1,1,-, 2,1,-,beetle'
  exits 0 framelock verify .
}

test_numbers_compare_by_value_and_words_letter_for_letter() {
  program 'cat rows.csv'
  replay a '1 -'
  printf 'x,hash,way,alive\n1.5,18446744073709551615,l,true\n' >rows.csv
  exits 0 framelock bless .
  printf 'x,hash,way,alive\r\n15e-1,18446744073709551615,l,TRUE' >rows.csv
  exits 0 framelock verify .
  printf 'x,hash,way,alive\n1.5,18446744073709551614,l,true\n' >rows.csv
  exits 1 framelock verify .
  printf 'x,hash,way,alive\n1.5,18446744073709551615,L,true\n' >rows.csv
  exits 1 framelock verify .
}

test_an_edit_that_moves_no_row_rewrites_no_golden() {
  program "$echo_pads"
  replay a '1 A'
  exits 0 framelock bless .
  local before
  before=$(goldens)
  echo '# a comment' >>game.sh
  exits 0 framelock bless .
  same "$(goldens)" "$before"
  echo 'echo held; echo 2' >game.sh
  exits 1 framelock verify .
  prints 'the code changed'
}

test_names_and_values_stay_text() {
  program 'cat rows.csv'
  replay a '1 -'
  local name='=a<b>&"c",d' head='"=a<b>&""c"",d",x'
  printf '%s\n%s\n' "$head" '@SUM(A1) # no,-1' >rows.csv
  exits 0 framelock bless .
  same "$(grep -v '^#' a.golden.csv)" "frame,player,buttons,\"'=a<b>&\"\"c\"\",d\",x
1,1,-,\"'@SUM(A1) # no\",-1"
  exits 0 framelock verify .
  printf '%s\n]]></failure><script>alert(1)\033[2J\377,-1\n' "$head" >rows.csv
  exits 1 framelock verify . --junit results.xml --json results.json --report report.html
  never_says $'\033'
  exits 0 xmllint --xpath 'string(//failure)' results.xml
  prints "$name"
  prints ']]></failure><script>alert(1)'
  same "$(jq -r --arg name "$name" '.replays[0].difference.fields[$name].golden' results.json)" \
    '@SUM(A1) # no'
  exits 1 grep -F '<script>alert(1)' report.html
}

test_what_needs_a_saved_state_is_refused_with_the_reason() {
  program 'echo x,y,status; sed "s/.*/0,0,playing/"'
  replay a '1 A' 'expect x > 0'
  for command in 'solve game.toml' 'fuzz game.toml' 'repair a.replay'; do
    # shellcheck disable=SC2086
    exits 2 framelock $command
    complains "a program's state cannot be saved"
  done
  for line in 'wait x > 0' 'set x = 1'; do
    replay a "$line" '1 A'
    exits 2 framelock run a.replay
    complains "a.replay:2: '${line%% *}' is not for a program"
  done
}

test_a_save_is_refused_as_the_program_would_never_see_it() {
  program "$echo_pads"
  echo progress >a.sav
  replay a 'save a.sav' '1 A'
  exits 2 framelock run a.replay
  complains "only a ROM has save RAM; drop the 'save' line"
}

test_a_bad_program_fails_its_replay_and_shows_the_end_of_its_errors() {
  program "$echo_pads"
  bystander
  replay a '3 -'
  exits 0 framelock bless .
  local script message
  while IFS='|' read -r script message; do
    program "echo last words >&2; $script"
    spoils_nothing 1 'FAIL a.replay' 'game.toml (sh game.sh)' "$message" 'last words'
  done <<'CASES'
true|no sound header
echo held; echo 0|too few rows: 1 of 3
echo held; cat; exit 3|exited with code 3
echo held; cat; kill -TERM $$|was killed (terminated)
echo held; yes 0|too many rows
echo held; cat /dev/zero|not text
echo held; echo 0,0|more values than there are columns
cat|where a header of column names must be
echo held,HELD|is there twice
echo frame,held; echo 1,0; echo 3,0|rows must come in order
seq -s, -f c%g 4097|the limit is 4096
CASES
}

test_a_program_that_never_ends_is_stopped_with_all_that_it_started() {
  program "$echo_pads"
  bystander
  replay a '3 -'
  exits 0 framelock bless .
  mkfifo held-open
  for script in 'sleep 600' 'echo held; cat; sleep 600' 'echo held; yes ""' 'yes >&2'; do
    program "$script" 'timeout = 0.3'
    spoils_nothing 1 'game.toml (sh game.sh) timed out'
  done
  program 'echo held; cat; sleep 600 3>held-open & sleep 600' 'timeout = 1'
  timeout 60 cat held-open &
  exits 1 framelock verify a.replay
  finish $!
}

test_a_trace_file_that_is_missing_or_grows_for_ever_fails() {
  echo 'program = ["sh", "game.sh", "{trace}"]' >game.toml
  replay a '3 -'
  echo true >game.sh
  exits 1 framelock run a.replay
  complains 'wrote nothing to {trace}'
  echo 'yes 0 >"$1"' >game.sh
  exits 1 framelock run a.replay
  complains 'wrote more than 3 rows could hold'
}

test_a_missing_program_is_an_error() {
  bystander
  exits 0 framelock bless .
  printf '\nprogram = ["no-such-program"]\n' >game.toml
  replay a '3 -'
  spoils_nothing 2 "game.toml:2: 'no-such-program' cannot be started"
}

run_tests
