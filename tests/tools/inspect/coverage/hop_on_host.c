/* Calls the starter core as its ROM does, with a tick for each mask of buttons that it reads. */
#include <stdio.h>
#include <stdlib.h>

#include "hop.h"

int main(void) {
  static Hop state;
  const FramelockRules rules = {.players = 1, .tuning = framelock_core.default_tuning};
  FramelockInput input = {{0}, {0}};
  char line[16];
  for (int tile = 0; tile < 64 * 32; ++tile) hop_tile(&rules.level, tile % 64, tile / 64);
  framelock_core.start(&state, &rules);
  while (fgets(line, sizeof line, stdin)) {
    const uint16_t held = (uint16_t)strtoul(line, NULL, 10);
    input.pressed[0] = held & ~input.held[0];
    input.held[0] = held;
    framelock_core.tick(&state, &rules, &input);
  }
  return 0;
}
