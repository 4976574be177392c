#!/usr/bin/env bash
# Which lines, branches and functions a suite runs.

source tests/tools/inspect/suite/games.sh

# plays_of TEXT: how many plays run that line of game.c, by run.info.
plays_of() { sed -n "\|^SF:.*/game.c|,/^end/s/^DA:$(line_of "$1"),//p" run.info; }

# lists_walljump_until_b_is_pressed [FILE]
lists_walljump_until_b_is_pressed() {
  local file=${1:-game.c}
  replay walljump '3 -' '1 A' '2 -'
  exits 0 framelock coverage walljump.replay
  same "$(output | sed -n '/^Functions/,/^$/p' | tail -n +3 | xargs)" \
    "$file:$(line_of 'void walljump' "$file") walljump"
  replay walljump '3 -' '1 A+B+R' '2 -'
  exits 0 framelock coverage walljump.replay
  never_says walljump
}

# unreached TEXT FLAG...: only walljump is never called.
unreached() {
  climber "$@"
  sed -i 's/held & R/held \& (R | A)/' game.c
  build_game "${@:2}"
}

test_a_function_that_no_replay_reaches_is_listed_however_it_is_built() {
  local fast='__attribute__((section(".data.fast"), long_call, noinline'
  for build in '|-O0' '__attribute__((noinline))|-O2' 'INLINE|-O0' 'INLINE|-O2' 'static|-Os' \
    'static|-flto' "$fast))|-O2" "$fast, target(\"arm\")))|-O2"; do
    echo "$build"
    unreached "${build%|*}" "${build#*|}" 2>/dev/null
    lists_walljump_until_b_is_pressed
  done
}

test_a_template_is_one_function() {
  unreached static
  sed 's/static void walljump/template <int Side, int Height> &/
    s/walljump();/{ walljump<1, 2>(); walljump<2, 3>(); }/' game.c >game.cpp
  : >game.c
  for level in -O0 -O2; do
    build_game "$level" -fno-exceptions -fhosted game.cpp
    lists_walljump_until_b_is_pressed game.cpp
  done
}

test_a_rust_method_that_no_replay_reaches_is_listed() {
  echo "rom = \"$root/tests/tools/machines/rust/walls.elf\"" >game.toml
  replay walk '5 RIGHT'
  exits 0 framelock coverage walk.replay
  prints 'walls::Player::walljump'
  never_says 'walls::Player::update'
  never_says /library/core/
  replay climb '5 RIGHT' '1 A' '1 -'
  exits 0 framelock coverage .
  never_says walljump
}

test_the_set_up_counts_once_and_a_line_leads_to_its_replays_and_frames() {
  climber
  replay early '1 -' '1 A' '5 -'
  replay late '6 -' '3 A'
  replay idle '4 -'
  exits 0 framelock coverage . --lcov run.info --who jump --who title
  has_row early.replay frame 2
  has_row late.replay frame 7
  has_row the set-up title.setup before frame 1
  same "$(output | grep -c '\.replay')" 2
  same "$(plays_of 'has_started = 1') $(plays_of 'vy = -4') $(plays_of 'vy = -5')" '1 2 0'
  exits 0 framelock coverage . --who "game.c:$(line_of 'vy = -5')"
  prints 'No replay runs game.c:'
  exits 2 framelock coverage . --who walljmp
  complains "did you mean 'walljump'?"
  exits 2 framelock coverage . --who game.c:1
  complains 'has no code in this build; the next line that has is'
}

test_a_branch_has_two_ways() {
  climber static -O0
  replay hop '1 -' '1 A'
  exits 0 framelock coverage . --lcov run.info
  ways() { sed -n "s/^BRDA:$(line_of "$1"),.*,//p" run.info | sort | xargs; }
  same "$(ways 'held & A'); $(ways 'held & B'); $(ways 'i < WORK')" '1 1; 0 1; - -'
}

test_code_that_arm_passes_through_under_a_false_condition_is_not_run() {
  source_of_game 'volatile int x, y;
__attribute__((noipa, target("arm"))) void climb(int held) {
  if (held)
    y = held;
  ++x;
}
int main(void) { for (;;) { vsync(); climb(keys()); } }'
  build_game -Os
  arm-none-eabi-objdump -d game.elf | grep -w strne
  game_file
  replay idle '4 -'
  exits 0 framelock coverage . --lcov run.info
  same "$(plays_of 'y = held') $(plays_of '++x')" '0 1'
  replay climb '4 A'
  exits 0 framelock coverage . --lcov run.info
  same "$(plays_of 'y = held')" 1
}

test_a_break_with_no_instruction_is_not_run_by_those_who_jump_past_it() {
  source_of_game 'volatile int x, y;
__attribute__((noinline)) void slide(int held) {
  for (int i = 0; i < x % 4; ++i) {
    if (__builtin_expect(held >> i & 1, 1)) {
      y = i;
      break;
    }
  }
  x += 3;
}
int main(void) { for (;;) { vsync(); slide(keys()); } }'
  game_file
  replay idle '8 -'
  for level in -O1 -O2 -Os; do
    build_game "$level"
    exits 0 framelock coverage . --lcov run.info
    same "$(plays_of 'y = i') $(plays_of 'x += 3')" '0 1'
    [[ $(plays_of 'break;') != 1 ]] || fail "at $level, the break is run"
  done
}

# lines_by_gcov REPLAY: "LINE 0" or "LINE 1" for hop.c, as the host runs it.
lines_by_gcov() {
  rm -f ./*.gcda
  exits 0 framelock run "$1"
  column buttons | tr ' ' '\n' | awk '{ print /A/ + 2 * /B/ + 16 * /RIGHT/ + 32 * /LEFT/ }' | ./host
  gcov --stdout host-hop.gcda | awk -F : '$2 == 0 && $3 == "Source" { is_hop = $4 == "hop.c" }
    is_hop && $1 !~ /-/ { print $2 + 0, $1 !~ /#/ }' | sort
}

# agreement FLAG: the lines that both count, those that only framelock says are run, and those that
# only gcov does, over all the replays.
agreement() {
  exits 0 make -B build/hop.elf CFLAGS="-std=c99 -g $1"
  for each in *.replay; do
    exits 0 framelock coverage "$each" --lcov run.info
    sed -n '\|^SF:.*/hop.c|,/^end/s/^DA://p' run.info | awk -F , '{ print $1, ($2 > 0) }' | sort |
      join - "$each.gcov"
  done | awk '{ both[$1] } $2 > $3 { wrong[$1] } $2 < $3 { missed[$1] }
    function count(lines, total, line) { for (line in lines) ++total; return total + 0 }
    END { print count(both), count(wrong), count(missed) }'
}

test_the_starter_cores_lines_agree_with_gcov() {
  local lines both wrong missed
  exits 0 framelock init . --core
  exits 0 make core
  cc -std=c99 -O0 --coverage -I. -o host hop.c "$root/tests/tools/inspect/coverage/hop_on_host.c"
  replay still '1 -'
  replay dash '5 -' '12 RIGHT+B' '60 LEFT'
  replay pit '200 RIGHT'
  for each in *.replay; do lines_by_gcov "$each" >"$each.gcov"; done
  lines=$(wc -l <still.replay.gcov)
  same "$(agreement -O0)" "$lines 0 0"
  read -r both wrong missed < <(agreement -O2)
  echo "at -O2: $both of $lines lines, $wrong wrongly run, $missed missed"
  ((4 * both >= 3 * lines && wrong == 0 && 20 * missed <= lines)) || fail 'too far from gcov at -O2'
}

test_genhtml_takes_the_lcov_file_and_finds_the_same_totals() {
  climber
  printf '%s\n' 'struct Two { void operator,(Two) { x = 1; } };' 'void twin(int) { x = 2; }' \
    'void twin(char) { x = 3; }' 'void use() { Two(), Two(); }' | sed '1i extern volatile int x;' >more.cpp
  build_game -O0 -fno-exceptions more.cpp
  replay hop '1 -' '1 A'
  exits 0 framelock coverage . --lcov run.info
  local totals
  totals=$(output | grep -oE '[0-9]+ of [0-9]+ [a-z]+' | sort)
  exits 0 genhtml --branch-coverage run.info -o html
  # lcov 2 asks where each function ends, but lcov 1 cannot read a file that says so.
  same "$(cat "$streams"/{out,err} | grep WARNING | grep -v 'derive function end lines')" ''
  same "$(output | grep -oE '[0-9]+ of [0-9]+ [a-z]+' | sort)" "$totals"
  grep -qF 'Two::operator\x2c' html/*/more.cpp.func.html html/more.cpp.func.html --no-messages
}

test_fail_under_never_rounds_up() {
  source_of_game "volatile int x;
int main(void) {
  for (;;) {
    if (keys() & A)
      x = 0;
$(for _ in {1..2100}; do echo '++x;'; done)
  }
}"
  build_game -O0
  game_file
  replay idle '2 -'
  exits 0 framelock coverage . --exclude start.s --fail-under 99.95
  exits 1 framelock coverage . --exclude start.s --fail-under 100
  prints '99.9% of the lines are run, which is under 100%'
  replay all '2 A'
  exits 0 framelock coverage . --exclude start.s --fail-under 100
  exits 2 framelock coverage . --fail-under 101
}

test_libraries_count_only_when_asked_for_and_a_folder_can_be_left_out() {
  climber
  mkdir vendor engine
  echo 'int packed(int a) { return a + 1; }' >vendor/pack.c
  echo 'int drawn(int a) { return a + 2; }' >engine/draw.c
  build_game vendor/pack.c engine/draw.c
  replay idle '2 -'
  exits 0 framelock coverage .
  never_says pack
  has_row engine/draw.c:1 drawn
  exits 0 framelock coverage . --libraries --exclude ./engine/
  has_row vendor/pack.c:1 packed
  never_says draw
  exits 2 framelock coverage . --exclude .
  complains 'leaves no file'
}

test_a_mixed_suite_skips_what_has_no_rom_and_tells_of_every_trouble() {
  bystander
  exits 2 framelock coverage .
  complains 'no replay here plays a ROM'
  climber
  replay hop '1 A'
  exits 0 framelock coverage .
  complains 'skipped 1 replay with no ROM: bystander.replay'
  : >unplayed.match
  exits 0 framelock coverage .
  complains 'skipped 2 replays with no ROM: bystander.replay, unplayed.match'
  replay crash '2 -' '1 B' '1 L' '5 -'
  exits 1 framelock coverage . --markdown summary.md --who walljump
  prints 'FAIL crash.replay: frame 4'
  has_row crash.replay frame 3
  grep -qF 'crash.replay: frame 4' summary.md
  replay broken '1 SIDEWAYS'
  exits 2 framelock coverage .
  complains 'broken.replay:2:'
  prints '2 replays:'
}

test_the_results_are_the_same_for_any_jobs() {
  climber
  cp game.elf fast.elf
  build_game -O0
  sed 's/game.elf/fast.elf/' game.toml >fast.toml
  for i in {1..6}; do
    replay "$i" "$i -" '1 A' "$i R"
    sed 's/game.toml/fast.toml/' "$i.replay" >"fast$i.replay"
  done
  for jobs in 1 5; do
    mkdir "$jobs"
    framelock coverage . -j "$jobs" --lcov "$jobs/a" --report "$jobs/b" --markdown "$jobs/c" >"$jobs/d"
  done
  diff -r 1 5
  same "$(grep -c '^SF:.*/game.c' 1/a)" 1
}

test_linked_consoles_count_together_or_by_player() {
  source_of_game 'volatile int x;
__attribute__((noinline)) void jump(void) { ++x; }
int main(void) { for (;;) { vsync(); if (keys() & A) jump(); } }'
  build_game
  game_file
  replay two 'players 2' '2 - | -' '1 - | A' '1 - | -'
  exits 0 framelock coverage . --who jump
  has_row two.replay frame 3, player 2
  exits 0 framelock coverage . --who jump --player 1
  prints 'No replay runs jump'
  exits 2 framelock coverage . --player 3
  complains 'two.replay: there is no player 3'
}

test_set_changes_what_is_run() {
  climber
  sed -i 's/held & B/x == 777/' game.c
  build_game
  game_file 'setup = "title.setup"' '[keys]' 'place = "x"'
  replay idle '3 -'
  exits 0 framelock coverage . --who walljump
  prints 'No replay runs'
  exits 0 framelock coverage . --who walljump --set game.place=777
  prints idle.replay
}

test_a_rom_with_no_elf_or_no_lines_is_refused_once_with_what_to_do() {
  climber static -g0
  replay one '1 -'
  replay two '1 -'
  game_file
  exits 2 framelock coverage . --lcov run.info
  same "$(grep -c 'has no line table.*add -g' "$streams/err")" 1
  [[ ! -e run.info ]] || fail 'it wrote a file'
  arm-none-eabi-objcopy -O binary game.elf game.gba
  echo 'rom = "game.gba"' >game.toml
  exits 2 framelock coverage .
  complains "needs the game's ELF"
}

test_a_page_holds_only_unchanged_source_of_the_project() {
  mkdir project
  echo 'int outside(int secret) { return secret + 1; }' >outside.c
  cd project
  climber static ../outside.c
  replay hop '1 A'
  exits 0 framelock coverage . --report page.html
  grep -qF 'vy = -4' page.html
  exits 1 grep -F secret page.html

  cd ..
  mv project moved
  cd moved
  exits 0 framelock coverage . --report page.html --lcov run.info
  never_says warning
  grep -qF 'vy = -4' page.html
  grep -qxF "SF:$(pwd -P)/game.c" run.info

  touch -d '1 hour' game.c
  exits 0 framelock coverage . --report page.html
  complains 'game.c: it has changed since the build'
  exits 1 grep -F 'vy = -4' page.html

  rm game.c
  exits 0 framelock coverage . --lcov run.info
  complains 'it is not where it was built'
  prints walljump
  exits 0 genhtml run.info -o html
}

test_names_stay_text() {
  climber
  rename_function walljump $'a|`,\n>\e;'
  replay idle '1 -'
  exits 0 framelock coverage . --markdown summary.md --lcov run.info --report page.html
  prints 'a|`,\n>\x1b;'
  # shellcheck disable=SC2016
  grep -qF '| `` a\|`,\n>\x1b; `` |' summary.md
  grep -qxF 'FNDA:0,a|`\x2c\n>\x1b;' run.info
  exits 1 grep -e $'\e' -e '<img' summary.md run.info page.html
}

test_an_output_replaces_only_its_own_kind() {
  climber
  replay idle '1 -'
  for _ in 1 2; do exits 0 framelock coverage . --lcov run.info --markdown summary.md; done
  for option in --lcov --markdown --report; do exits 2 framelock coverage . "$option" game.c; done
  exits 2 framelock coverage . --lcov same --markdown same
  grep -q walljump game.c
}

# summary_step: runs that step of the workflow, as GitHub would.
summary_step() {
  sed -n '/name: Summarise coverage/,/^      [-#]/s|^          ||p' .github/workflows/framelock.yml |
    sed 's|/opt/framelock/bin/||' >step.sh
  : >summary
  GITHUB_STEP_SUMMARY=summary exits 0 bash -eo pipefail step.sh
}

test_the_starter_workflow_sums_up_coverage_and_passes_without_lines() {
  climber
  rm game.toml
  exits 0 framelock init . --rom game.elf
  summary_step
  grep -qF '## framelock coverage' summary
  rm coverage.*
  build_game -g0
  summary_step
  complains 'has no line table'
  same "$(<summary)" ''
  exits 0 framelock init built_in
  exits 1 grep -F 'framelock coverage' built_in/.github/workflows/framelock.yml
}

run_tests
