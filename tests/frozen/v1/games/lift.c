/* A core of version 1. It declares that version's structs itself, so it is as one built then. */
#include <stdint.h>

typedef struct {
  const char* name;
  uint32_t offset, size, type, scale;
  const char* names;
  uint32_t stride, seats;
} Field;

typedef struct {
  Field field;
  int32_t min, max;
} Key;

typedef struct {
  const char* kind;
  int32_t x, y, width, height;
  const int32_t* path;
  uint32_t path_length;
} Object;

typedef struct {
  uint32_t players;
  const int16_t* rise;
  const uint8_t* tiles;
  int32_t width, height;
  const Object* objects;
  uint32_t object_count;
} Rules;

typedef struct {
  uint16_t held[4], pressed[4];
} Input;

typedef struct {
  int32_t y[2];
  float size;
  uint8_t last_tile;
} State;

static void start(State* state, const Rules* rules) {
  for (uint32_t seat = 0; seat < rules->players; ++seat) {
    state->y[seat] = rules->objects[seat].x * 256;
  }
  state->size = (float)rules->object_count / 8;
  state->last_tile = rules->tiles[rules->width * rules->height - 1];
}

static void tick(State* state, const Rules* rules, const Input* input) {
  for (uint32_t seat = 0; seat < rules->players; ++seat) {
    state->y[seat] -= (input->held[seat] & 1) * *rules->rise + (input->pressed[seat] & 2) * 128;
  }
}

static const Field fields[] = {{"y", 0, 4, 1, 256, 0, 4, 2},
                               {"size", 8, 4, 2, 1, 0, 0, 0},
                               {"tile", 12, 1, 0, 1, "air rock", 0, 0}};
static const Key keys[] = {{{"rise", 0, 2, 1, 256, 0, 0, 0}, 0, 1024}};
static const int16_t default_rise = 256;

const struct {
  uint32_t version, state_size;
  void (*start)(State*, const Rules*);
  void (*tick)(State*, const Rules*, const Input*);
  const Field* fields;
  uint32_t field_count;
  const Key* keys;
  uint32_t key_count;
  const void* default_tuning;
  uint32_t tuning_size, buttons, body_width, body_height;
} framelock_core = {1, sizeof(State), start, tick, fields, 3, keys, 1, &default_rise, 2, 3, 8, 8};
