/* The smallest core: a stone that falls. */
#include "framelock_core.h"

typedef struct {
  int32_t y, vy; /* 24.8 fixed point */
} Stone;

static void start(void* state, const FramelockRules* rules) {
  (void)rules;
  ((Stone*)state)->y = 16 * 256;
}

static void tick(void* state, const FramelockRules* rules, const FramelockInput* input) {
  Stone* stone = state;
  (void)rules;
  stone->vy += input->held[0] & FRAMELOCK_DOWN ? 128 : 64;
  stone->y += stone->vy;
}

static const FramelockField fields[] = {
    FRAMELOCK_FIELD("y", Stone, y, 256),
    FRAMELOCK_FIELD("vy", Stone, vy, 256),
};

const FramelockCore framelock_core = {
    .version = FRAMELOCK_CORE_VERSION,
    .state_size = sizeof(Stone),
    .start = start,
    .tick = tick,
    .fields = fields,
    .field_count = FRAMELOCK_COUNT(fields),
};
