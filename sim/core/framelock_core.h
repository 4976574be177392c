/* This header lets framelock play your physics. It is C99 or C++, for the host and for ARM7TDMI.
 *
 * Define `framelock_core`, build a shared library, and name that in a game file. All that changes
 * during a game should be in the state or in the library's globals, and not on the heap: framelock
 * copies those two to save a game and to restore one. */
#ifndef FRAMELOCK_CORE_H
#define FRAMELOCK_CORE_H

/* NOLINTBEGIN(modernize-*, bugprone-macro-parentheses, bugprone-sizeof-expression) */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A core that was built with this version keeps working in every later framelock. */
#define FRAMELOCK_CORE_VERSION 2

#define FRAMELOCK_MAX_PLAYERS 4
#define FRAMELOCK_MAX_STATE_BYTES (1 << 20)
#define FRAMELOCK_TILE_SIZE 8 /* pixels */

/* Buttons are in the order of the GBA's KEYINPUT register, but 1 means held. */
enum {
  FRAMELOCK_A = 1 << 0,
  FRAMELOCK_B = 1 << 1,
  FRAMELOCK_SELECT = 1 << 2,
  FRAMELOCK_START = 1 << 3,
  FRAMELOCK_RIGHT = 1 << 4,
  FRAMELOCK_LEFT = 1 << 5,
  FRAMELOCK_UP = 1 << 6,
  FRAMELOCK_DOWN = 1 << 7,
  FRAMELOCK_R = 1 << 8,
  FRAMELOCK_L = 1 << 9
};

typedef struct FramelockInput {
  uint16_t held[FRAMELOCK_MAX_PLAYERS];
  uint16_t pressed[FRAMELOCK_MAX_PLAYERS]; /* held now, and not on the frame before */
} FramelockInput;

/* Compare whole values, not bits, and take any other for empty: later versions may have more. */
enum {
  FRAMELOCK_EMPTY = 0,
  FRAMELOCK_SOLID = 1,
  FRAMELOCK_ONE_WAY = 2,
  FRAMELOCK_HAZARD = 4,
  FRAMELOCK_GOAL = 8,
  FRAMELOCK_PEN = 16,
  FRAMELOCK_LADDER = 32,
  FRAMELOCK_SPRING = 64,

  /* These floors rise or fall on the way to the right, and are solid below. Each comment is the
   * floor's height at the tile's left and right, in pixels. */
  FRAMELOCK_RISE = 128,      /* 0, 8 */
  FRAMELOCK_FALL = 129,      /* 8, 0 */
  FRAMELOCK_RISE_LOW = 130,  /* 0, 4 */
  FRAMELOCK_RISE_HIGH = 131, /* 4, 8 */
  FRAMELOCK_FALL_HIGH = 132, /* 8, 4 */
  FRAMELOCK_FALL_LOW = 133   /* 4, 0 */
};

/* A point counts pixels from the level's top left. */
typedef struct FramelockPoint {
  int32_t x, y;
} FramelockPoint;

/* These kinds of object are always spelled like this, whatever a map calls them. */
#define FRAMELOCK_KIND_START "start"
#define FRAMELOCK_KIND_COIN "coin"
#define FRAMELOCK_KIND_CHECKPOINT "checkpoint"
#define FRAMELOCK_KIND_ENEMY "enemy"
/* A platform begins at its box, and moves as a point would from the first corner of its path. If
 * the last corner is the first again it goes round, and otherwise to and fro. */
#define FRAMELOCK_KIND_PLATFORM "moving platform"

typedef struct FramelockObject {
  const char* kind;            /* one of the above, or else its class in the map, or its name */
  int32_t x, y, width, height; /* its box */
  const FramelockPoint* path;  /* the corners of its polyline or polygon */
  uint32_t path_length;
} FramelockObject;

/* If the replay names no level, the level is 0 by 0. */
typedef struct FramelockLevel {
  const uint8_t* tiles;  /* row by row from the top left */
  int32_t width, height; /* tiles */
  /* If the level has a start, these open with one for each player, in order: a point at the feet,
   * of the kind "start". */
  const FramelockObject* objects;
  uint32_t object_count;
} FramelockLevel;

/* The rules are all that stays the same throughout a game. */
typedef struct FramelockRules {
  uint32_t players;
  const void* tuning; /* your own struct, with the values in force */
  FramelockLevel level;
} FramelockRules;

enum { FRAMELOCK_UNSIGNED, FRAMELOCK_SIGNED, FRAMELOCK_FLOAT };

/* A field is one number in the state, and a column of the trace. The macros below fill it in. */
typedef struct FramelockField {
  const char* name;
  uint32_t offset;   /* of the first seat's */
  uint32_t size;     /* 1, 2 or 4 bytes */
  uint32_t type;     /* FRAMELOCK_UNSIGNED, FRAMELOCK_SIGNED or FRAMELOCK_FLOAT */
  uint32_t scale;    /* the value that stands for 1, such as 256 for 8.8 fixed point */
  const char* names; /* of an enum's values, such as "idle run fall=8"; or null */
  uint32_t stride;   /* bytes from one seat's to the next, or 0 for a field of the world */
  uint32_t seats;    /* how many there are room for */
} FramelockField;

/* A key is one number in the tuning, which a game file, --set and sweep can change. */
typedef struct FramelockKey {
  FramelockField field;
  int32_t min, max; /* raw; if both are 0, whatever the type can hold */
} FramelockKey;

typedef struct FramelockCore {
  uint32_t version;    /* FRAMELOCK_CORE_VERSION */
  uint32_t state_size; /* 0 for a game that lives in globals */
  /* The state is zeroed before `start`. `tick` plays one frame. */
  void (*start)(void* state, const FramelockRules* rules);
  void (*tick)(void* state, const FramelockRules* rules, const FramelockInput* input);
  const FramelockField* fields;
  uint32_t field_count;

  /* The rest may be left 0. */
  const FramelockKey* keys;
  uint32_t key_count;
  const void* default_tuning;
  uint32_t tuning_size;
  uint32_t buttons;                 /* all that `tick` reads, so that a search tries no others */
  uint32_t body_width, body_height; /* pixels, if x and y are the middle of the feet */
} FramelockCore;

__attribute__((visibility("default"))) extern const FramelockCore framelock_core;

#define FRAMELOCK_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Each is one line of a list of fields. `member` may be nested, as in pos.x. `seats` is the array
 * in `State` that has an element for each player. A game for one needs only the first two. */
#define FRAMELOCK_FIELD(name, State, member, scale) \
  { name, FRAMELOCK_PLACE_(State, member), scale, NULL, 0, 0 }
#define FRAMELOCK_ENUM(name, State, member, names) \
  { name, FRAMELOCK_PLACE_(State, member), 1, names, 0, 0 }
#define FRAMELOCK_SEAT_FIELD(name, State, seats, member, scale) \
  { name, FRAMELOCK_SEAT_PLACE_(State, seats, member), scale, NULL, FRAMELOCK_SEATS_(State, seats) }
#define FRAMELOCK_SEAT_ENUM(name, State, seats, member, names) \
  { name, FRAMELOCK_SEAT_PLACE_(State, seats, member), 1, names, FRAMELOCK_SEATS_(State, seats) }

/* These list a global, or a part of one such as hero.x. `name` and `names` are string literals.
 */
#define FRAMELOCK_GLOBAL(name, variable, scale) FRAMELOCK_GLOBAL_FIELD_(name, variable, scale, "")
#define FRAMELOCK_GLOBAL_ENUM(name, variable, names) \
  FRAMELOCK_GLOBAL_FIELD_(name, variable, 1, names)

/* Each is one line of a list of keys. */
#define FRAMELOCK_KEY(name, Tuning, member, scale) \
  { FRAMELOCK_FIELD(name, Tuning, member, scale), 0, 0 }
#define FRAMELOCK_KEY_WITHIN(name, Tuning, member, scale, min, max) \
  { FRAMELOCK_FIELD(name, Tuning, member, scale), min, max }

/* What follows is private. A bool also holds a half, but has one byte. */
#define FRAMELOCK_MEMBER_(Struct, member) (((Struct*)0)->member)
#define FRAMELOCK_TYPE_OF_(Type)                               \
  (sizeof(Type) >= 4 && (Type)0.5 > (Type)0 ? FRAMELOCK_FLOAT  \
   : (Type)-1 < (Type)1                     ? FRAMELOCK_SIGNED \
                                            : FRAMELOCK_UNSIGNED)
#define FRAMELOCK_PLACE_(Struct, member)                               \
  offsetof(Struct, member), sizeof(FRAMELOCK_MEMBER_(Struct, member)), \
      FRAMELOCK_TYPE_OF_(__typeof__(FRAMELOCK_MEMBER_(Struct, member)))
/* This takes two steps, since offsetof cannot index a std::array. */
#define FRAMELOCK_SEAT_PLACE_(State, seats, member) \
  offsetof(State, seats) + FRAMELOCK_PLACE_(__typeof__(FRAMELOCK_MEMBER_(State, seats)[0]), member)
#define FRAMELOCK_SEATS_(State, seats) \
  sizeof(FRAMELOCK_MEMBER_(State, seats)[0]), FRAMELOCK_COUNT(FRAMELOCK_MEMBER_(State, seats))
/* A field has no room for an address. So a global's takes the place of `names`, which follow its
 * name, and a flag in its type says so. */
#define FRAMELOCK_IS_GLOBAL_ 0x100
#define FRAMELOCK_GLOBAL_FIELD_(name, variable, scale, names)                   \
  {                                                                             \
    name "\0" names, 0, sizeof(variable),                                       \
        FRAMELOCK_TYPE_OF_(__typeof__(variable)) | FRAMELOCK_IS_GLOBAL_, scale, \
        (const char*)&(variable), 0, 0                                          \
  }

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, bugprone-macro-parentheses, bugprone-sizeof-expression) */

#endif
