/* A small platformer: run, jump, dash, and get past the beetle to the flag. */
#ifndef HOP_H
#define HOP_H

#include "framelock_core.h"

/* Positions are 16.16 fixed point, and speeds 8.8. */
#define PIXEL 65536
#define PIXEL_A_FRAME 256

enum { HERO_WIDTH = 6, HERO_HEIGHT = 12, BEETLE_SIZE = 8 }; /* pixels */
enum { PLAYING, DEAD, WON };

typedef struct {
  int32_t x, y; /* the middle of the feet */
  int16_t vx, vy;
  uint8_t on_ground;
  uint8_t status;
  uint8_t dash_timer; /* frames left */
  uint8_t can_dash;
} Hero;

typedef struct {
  int32_t x, y;
  int16_t vx;
  uint16_t is_alive;
} Beetle;

/* All that changes during a game. */
typedef struct {
  Hero heroes[FRAMELOCK_MAX_PLAYERS];
  Beetle beetle;
} Hop;

typedef struct {
  int16_t gravity, jump_speed, run_speed, acceleration, dash_speed;
  uint8_t dash_frames;
} Tuning;

/* A FRAMELOCK_ tile of the replay's level or, if it names none, of the game's own. */
int hop_tile(const FramelockLevel* level, int32_t column, int32_t row);

#endif
