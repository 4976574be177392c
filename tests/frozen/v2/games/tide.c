/* A core of version 2, which lives in globals. It declares that version's structs itself, so it is
 * as one built then. */
#include <stdint.h>

typedef struct {
  const char* name;
  uint32_t offset, size, type, scale;
  const void* address;
  uint32_t stride, seats;
} Field;

enum { UNSIGNED = 0, SIGNED = 1, GLOBAL = 0x100 };

static int16_t depth;
static uint8_t is_rising;

static void start(void* state, const void* rules) {
  (void)state, (void)rules;
  depth = 256;
}

static void tick(void* state, const void* rules, const uint16_t* held) {
  (void)state, (void)rules;
  is_rising = held[0] & 1;
  depth = (int16_t)(depth + (is_rising ? 64 : -192));
}

static const Field fields[] = {{"depth\0", 0, 2, SIGNED | GLOBAL, 256, &depth, 0, 0},
                               {"tide\0ebb flood", 0, 1, UNSIGNED | GLOBAL, 1, &is_rising, 0, 0}};

const struct {
  uint32_t version, state_size;
  void (*start)(void*, const void*);
  void (*tick)(void*, const void*, const uint16_t*);
  const Field* fields;
  uint32_t field_count;
  const void* keys;
  uint32_t key_count;
  const void* default_tuning;
  uint32_t tuning_size, buttons, body_width, body_height;
} framelock_core = {2, 0, start, tick, fields, 2, 0, 0, 0, 0, 1, 0, 0};
