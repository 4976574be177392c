# shellcheck shell=bash
# ROMs of a few lines, which a test builds for itself.

source tests/tools/machines/games.sh
readonly kit=$root/tools/cli/starter/core/gba

# source_of_game TEXT: game.c, with the hardware's names and two inline functions before the text.
source_of_game() {
  cp -f "$root/tests/tools/machines/rom/programs/gba.h" "$kit/memory.ld" "$kit/start.s" .
  chmod u+w gba.h memory.ld start.s
  cat >game.c <<END
#include "gba.h"
#define INLINE static inline __attribute__((always_inline))
INLINE int keys(void) { return ~KEYINPUT & 0x3FF; }
INLINE void vsync(void) { while (HALF(0x04000006) >= 160) {} while (HALF(0x04000006) < 160) {} }
$1
END
}

arm_gcc() { arm-none-eabi-gcc -mcpu=arm7tdmi -mthumb -ffreestanding "$@"; }

# build_game [FLAG...]: game.elf, by default with -O2 and -g.
build_game() {
  arm_gcc -O2 -g -nostdlib -Wl,--no-warn-rwx-segments -T memory.ld start.s game.c "$@" -lgcc -o game.elf
}

# hopper [FLAG...]: programs/hopper.c as game.elf.
hopper() {
  source_of_game ''
  cp -f "$root/tests/tools/machines/rom/programs/hopper.c" game.c
  build_game "$@"
}

# snapshot_of_goldens: changes if any golden is written.
snapshot_of_goldens() { find . -name '*.golden.*' -printf '%p %i %T@ %s\n' | sort; }

# game_file LINE...: for game.elf.
game_file() { printf '%s\n' 'rom = "game.elf"' "$@" >game.toml; }

# traced NAME LINE...: the column's values under a replay of those lines.
traced() {
  replay probe "${@:2}"
  exits 0 framelock run probe.replay
  column "$1"
}
