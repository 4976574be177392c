/* A core whose every value can be worked out by hand. B makes it misbehave, as its key says. */
#include <stdio.h>
#include <stdlib.h>

#include "framelock_core.h"

enum { BEHAVE, CRASH, HANG, ABORT, EXIT, RECURSE, OVERRUN, PRINT, HIDE, USE_GLOBAL };

typedef struct {
  int32_t x;     /* 16.16 */
  int16_t speed; /* 8.8 */
  uint8_t mode;
  int8_t presses;
} Seat;

typedef struct {
  Seat seats[2];
  uint32_t clock;
  float half_life;
  uint16_t solids;
  uint16_t objects;
  uint32_t hidden;
} State;

typedef struct {
  int16_t step;
  uint8_t mishap;
  float decay;
} Tuning;

static int global;

static void start(void* bytes, const FramelockRules* rules) {
  const FramelockLevel* level = &rules->level;
  State* state = bytes;
  state->half_life = 1;
  for (int32_t i = 0; i < level->width * level->height; ++i) {
    state->solids += level->tiles[i] == FRAMELOCK_SOLID;
  }
  state->objects = (uint16_t)level->object_count;
  for (uint32_t seat = 0; seat < rules->players && seat < level->object_count; ++seat) {
    state->seats[seat].x = level->objects[seat].x * 65536;
  }
}

static int recurse(const volatile int* depth) {
  const volatile int deeper = *depth + 1;
  return deeper < 0 ? 0 : recurse(&deeper) + deeper;
}

static void misbehave(State* state, int how) {
  volatile int zero = 0;
  int* volatile nowhere = NULL;
  if (how == CRASH) *nowhere = 1;
  while (how == HANG && zero == 0) continue;
  if (how == ABORT) abort();
  if (how == EXIT) exit(0);
  if (how == RECURSE) recurse(&zero);
  if (how == OVERRUN) state[100 + zero].clock = 1;
  if (how == PRINT) puts("hello from the core");
  if (how == HIDE) ++state->hidden;
  if (how == USE_GLOBAL) state->seats[0].x += ++global;
}

static void tick(void* bytes, const FramelockRules* rules, const FramelockInput* input) {
  const Tuning* tuning = rules->tuning;
  State* state = bytes;
  ++state->clock;
  state->half_life *= tuning->decay;
  for (uint32_t i = 0; i < rules->players; ++i) {
    Seat* seat = &state->seats[i];
    const int way = !!(input->held[i] & FRAMELOCK_RIGHT) - !!(input->held[i] & FRAMELOCK_LEFT);
    seat->speed = (int16_t)(way * tuning->step);
    seat->x += seat->speed * 256 + !!(input->held[i] & FRAMELOCK_UP);
    seat->mode = way < 0 ? 8 : (uint8_t)way;
    if (input->pressed[i] & FRAMELOCK_A) ++seat->presses;
    if (input->held[i] & FRAMELOCK_B) misbehave(state, tuning->mishap);
  }
}

static const FramelockField fields[] = {
    FRAMELOCK_SEAT_FIELD("x", State, seats, x, 65536),
    FRAMELOCK_SEAT_FIELD("speed", State, seats, speed, 256),
    FRAMELOCK_SEAT_ENUM("mode", State, seats, mode, "idle ahead, back=8"),
    FRAMELOCK_SEAT_FIELD("presses", State, seats, presses, 1),
    FRAMELOCK_FIELD("clock", State, clock, 1),
    FRAMELOCK_FIELD("half_life", State, half_life, 1),
    FRAMELOCK_FIELD("solids", State, solids, 1),
    FRAMELOCK_FIELD("objects", State, objects, 1),
};

static const FramelockKey keys[] = {
    FRAMELOCK_KEY_WITHIN("step", Tuning, step, 256, 0, 1024),
    FRAMELOCK_KEY("mishap", Tuning, mishap, 1),
    FRAMELOCK_KEY("decay", Tuning, decay, 1),
};

static const Tuning default_tuning = {.step = 384, .decay = 0.5F};

const FramelockCore framelock_core = {
    .version = FRAMELOCK_CORE_VERSION,
    .state_size = sizeof(State),
    .start = start,
    .tick = tick,
    .fields = fields,
    .field_count = FRAMELOCK_COUNT(fields),
    .keys = keys,
    .key_count = FRAMELOCK_COUNT(keys),
    .default_tuning = &default_tuning,
    .tuning_size = sizeof(Tuning),
};
