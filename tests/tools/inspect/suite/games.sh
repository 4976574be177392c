# shellcheck shell=bash
# The game that the tests of coverage and of profiles share.

source tests/tools/machines/rom/tiny_games.sh

# climber [TEXT [FLAG...]]: a title that START leaves, and then a hero. A jumps, B jumps off a wall,
# R does some work and L crashes. The text stands before walljump's type.
climber() {
  source_of_game "volatile int x, vy, has_started;
static void title(void) {
  while (!(keys() & START)) wait_for_vertical_blank();
  has_started = 1;
}
__attribute__((noinline)) static void jump(void) {
  vy = -4;
}
${1:-static} void walljump(void) {
  vy = -5;
  x -= 8;
}
#ifndef WORK
#define WORK 100
#endif
__attribute__((noinline)) static void work(void) {
  for (int i = 0; i < WORK; ++i) ++x;
}
int main(void) {
  enable_interrupts(1);
  title();
  for (;;) {
    wait_for_vertical_blank();
    const int held = keys();
    if (held & A) jump();
    if (held & B) walljump();
    if (held & R) work();
    if (held & L) __builtin_trap();
    ++x; /* </script><img src=x onerror=alert(1)> $(printf '\033')[2J */
  }
}"
  build_game "${@:2}"
  game_file 'setup = "title.setup"' '[watch]' 'x = "x"'
  printf '%s\n' '2 -' '1 START' '2 -' >title.setup
}

# line_of TEXT [FILE]: the number of the line of game.c that has it.
line_of() { grep -nF -m 1 -- "$1" "${2:-game.c}" | cut -d : -f 1; }

# has_row WORD...: some line of the output is these words, with any blanks between them.
has_row() { grep -qxF -- " $*" <(output | sed 's/^/ /' | tr -s ' ') || fail "no row is: $*"; }

# rename_function OLD NEW: in all of game.elf. The names must be as long as each other.
rename_function() {
  OLD=$1 NEW=$2 perl -0777 -pi -e 's/\Q$ENV{OLD}\E/$ENV{NEW}/g' game.elf
}
