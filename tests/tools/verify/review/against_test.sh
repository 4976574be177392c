#!/usr/bin/env bash
# `feel` and `review` against an old build of a ROM.
# shellcheck disable=SC2016 # They are Markdown's backticks.
source tests/tools/machines/rom/tiny_games.sh

# jumper [FLAG...]: game.elf. A jump at speed N rises by N - 1, N - 2 and so on.
jumper() {
  source_of_game '
#ifndef SPEED
#define SPEED 5
#endif
#ifndef WORK
#define WORK 50
#endif
#ifndef CHORES
#define CHORES 1000
#endif
#define CALLED __attribute__((noipa))
int x, y, vy, bonks;
volatile int scratch;
CALLED void bonk(void) {
  bonks += 1;
  scratch = bonks;
}
CALLED void think(void) { for (int i = 0; i < WORK; ++i) scratch = i; }
CALLED void do_chores(void) { for (int i = 0; i < CHORES; ++i) scratch = i; }
CALLED int line(void) { return HALF(0x04000006); }
CALLED void await_frame(void) { while (line() >= 160) {} while (line() < 160) {} }
CALLED void move(int held) {
  if (held & RIGHT) x += 2;
  if ((held & A) && y == 0) vy = -SPEED;
  y += ++vy;
  if (y >= 0) y = vy = 0;
  if (y == -10) bonk();
#ifdef TRAPS
  if (held & A) __builtin_trap();
#endif
}
int main(void) {
  for (;;) {
    await_frame();
    move(keys());
    think();
    do_chores();
#ifdef RED
    HALF(0x04000000) = 0;
    HALF(0x05000000) = 31;
#endif
  }
}'
  build_game "$@"
}

# An old build and its two replays.
old_jumper() {
  jumper "$@"
  mv game.elf old.elf
  game_file 'screens = 10' '[watch]' 'x = "x"' 'y = "y"'
  replay jump '2 -' '1 A' '17 -'
  replay walk '20 RIGHT'
}

has_row() { output | grep -qE -- "^ *$1" || fail "no row is like: $1"; }
line_of() { grep -nF -- "$1" game.c | cut -d: -f1; }

test_feel_shows_a_retuned_define_beside_the_old_build() {
  old_jumper
  jumper -DSPEED=7
  exits 0 framelock feel game.toml --against old.elf
  has_row 'old.elf +game.toml$'
  has_row 'jump_height +10.00 +21.00 +\*'
  has_row 'top_speed +2.000 +2.000 +units'
  exits 0 framelock feel game.toml --against old.elf --json
  same "$(output | jq -c '[.jump_height, .other.jump_height]')" '[10,21]'
}

test_outside_git_the_old_build_stands_for_the_goldens() {
  old_jumper
  jumper -DSPEED=7
  exits 0 framelock review . --against old.elf --markdown r.md --report r.html
  prints 'Effect on the feel of game.toml against old.elf'
  has_row 'jump_height +10.00 +21.00'
  has_row 'jump.replay +3 .*the code changed'
  has_row "game.c:$(line_of 'void bonk')-[0-9]+ +bonk +jump.replay, frame 6 "
  prints 'since old.elf: 0 outcomes changed, 1 moved, 0 new, 0 gone, 1 unchanged;'
  never_says Slower
  same "$(find . -name '*.golden.*')" ''
  exits 0 cat r.md
  prints 'Since `old.elf`: **'
  prints '| `jump_height` | `10.00` | `21.00` |'
  prints '| `bonk` | `jump.replay, frame 6` |'
  exits 0 grep -o '"rebuild":.*"retunes"' r.html
  prints '{"before":"10.00","name":"jump_height","now":"21.00"'
  prints ' in bonk"'
}

test_with_a_base_the_goldens_come_from_git_and_source_stays_text() {
  old_jumper
  cp old.elf game.elf
  exits 0 framelock bless .
  git init --quiet && git add --all && git -c user.name=test -c user.email=test commit --quiet -m old
  # Every line moves down, and one that still has code is no longer run.
  sed -i -e '1s/^/\n\n\n/' -e 's/^  if (y == -10) bonk();/  if (y == -11) bonk();/' game.c
  sed -i 's/^CALLED void bonk(void) {/& \/* <\/script> | `@you` *\//' game.c
  build_game
  replay fresh '5 RIGHT'
  exits 0 framelock review . --base HEAD --against old.elf --markdown r.md
  prints 'No effect on the feel of game.toml against old.elf'
  has_row "game.c:$(line_of 'void bonk')-[0-9]+ +bonk "
  prints 'since HEAD: 0 outcomes changed, 0 moved, 1 new, 0 gone, 2 unchanged;'
  exits 0 grep -F '| `` CALLED void bonk(void) { /* </script> \| `@you` */ `` |' r.md
}

test_an_always_that_is_narrowed_to_player_1_is_weakened() {
  old_jumper
  cp old.elf game.elf
  sed -i '1a always = ["x >= 0", "p1.y <= 0"]' game.toml
  exits 0 framelock bless .
  git init --quiet && git add --all && git -c user.name=test -c user.email=test commit --quiet -m old
  sed -i 's/"x >= 0"/"p1.x >= 0"/; s/"p1.y <= 0"/"y <= 0"/' game.toml
  exits 0 framelock review . --base HEAD
  has_row 'game.toml +always loosened +x >= 0 +p1.x >= 0'
  never_says 'y <= 0'
}

test_a_slower_function_is_listed_and_a_longer_wait_is_not() {
  old_jumper
  jumper -DWORK=500 -DCHORES=1
  exits 0 framelock review . --against old.elf
  prints '0 lines no longer run, 1 function slower'
  local before now
  read -r _ before now _ < <(output | grep '^  think ')
  ((now > 8 * before && now < 11 * before)) || fail "ten times the work took $now for $before"
  jumper -DWORK=51 -DCHORES=1050
  exits 0 framelock review . --against old.elf
  prints '2 unchanged; 0 lines no longer run, 0 functions slower'
}

test_pictures_and_crashes_are_compared_too() {
  old_jumper
  jumper -DRED
  exits 0 framelock review . --against old.elf
  prints '2 with other pictures'
  jumper -DTRAPS
  exits 0 framelock review . --against old.elf
  has_row 'jump.replay +3 +the game fails'
  mv game.elf old.elf
  jumper
  exits 0 framelock review . --against old.elf
  has_row 'jump.replay +3 +the game no longer fails'
}

test_what_the_old_build_cannot_play_is_new_or_skipped() {
  old_jumper
  echo 'int coins;' >>game.c
  build_game
  echo 'coins = "coins"' >>game.toml
  replay rich 'set coins = 3' '5 -'
  bystander
  exits 0 framelock review . --against old.elf
  prints '0 moved, 1 new, 0 gone, 2 unchanged, 1 skipped'
}

test_bad_input_is_refused() {
  hopper -O2
  mv game.elf other.elf
  old_jumper -g0
  jumper
  bystander
  local command
  for command in 'feel game.toml' 'review . --markdown r.md'; do
    # shellcheck disable=SC2086 # The command is several words.
    exits 2 framelock $command --against other.elf
    complains 'other.elf: is another game'
    # shellcheck disable=SC2086
    exits 2 framelock $command --against missing.elf
    complains missing.elf
  done
  [[ ! -e r.md ]] || fail 'it wrote a review'
  exits 2 framelock review . --against old.elf
  complains old.elf
  exits 2 framelock review bystander.replay --against game.elf
  complains 'none of these replays plays one'
  exits 2 framelock review .
  complains '--base REF, --against OLD.elf, or both'
  exits 2 framelock feel friction --against game.elf
  complains 'it needs a game file'
  exits 2 framelock feel game.toml --against game.elf --want jump_height=3
  complains 'no --want'
}

run_tests
