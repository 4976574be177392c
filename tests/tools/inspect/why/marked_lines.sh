# shellcheck shell=bash
# Games whose lines are marked with comments, so that a test finds their numbers for itself.

source tests/tools/machines/rom/tiny_games.sh

# line_of MARK [FILE]: the number of the line that has /*MARK*/.
line_of() { grep -nF "/*$1*/" "${2:-game.c}" | cut -d : -f 1; }

# place MARK FUNCTION
place() { echo "game.c:$(line_of "$1") in $2"; }

# change SED_SCRIPT [FLAG...]: keeps the last build as old.elf, edits game.c, and builds it.
change() {
  cp -p game.elf old.elf
  cp game.c before.c
  sed -i "$1" game.c
  ! cmp -s game.c before.c || fail "$1 edits nothing"
  build_game "${@:2}"
}

# in_order TEXT...: standard output has a line with each, in that order.
in_order() {
  local text last=0 found
  for text; do
    found=$(output | tail -n +$((last + 1)) | grep -nF -m 1 -- "$text" | cut -d : -f 1) ||
      fail "standard output lacks, after its line $last: $text"
    last=$((last + found))
  done
}

# faller [FLAG...]: a hero who jumps on A and falls, with `jump.replay` blessed.
faller() {
  source_of_game '
struct { int y, vy, grace; } hero;
int steps;
__attribute__((noinline)) void apply_gravity(void) {
  hero.vy += 32; /*gravity*/
  if (hero.vy > 512) /*cap*/
    hero.vy = 512; /*capped*/
}
__attribute__((noinline)) void jump(void) {
  hero.vy = -256; /*jump*/
}
__attribute__((noinline)) void update(int pad) {
  if (pad & A) /*pressed*/
    jump(); /*call jump*/
  apply_gravity(); /*call gravity*/
  hero.y += hero.vy; /*move*/
}
int main(void) {
  for (;;) {
    update(keys()); /*call update*/
    ++steps; /*count*/
    vsync();
  }
}'
  build_game "$@"
  game_file '[watch]' 'y = { path = "hero.y", scale = 256 }' 'vy = { path = "hero.vy", scale = 256 }'
  replay jump '4 -' '1 A' '40 -'
  exits 0 framelock bless .
}
