/* A title screen, and then a hero with a sprite under a camera. Each macro plants one fault. */
#include "gba.h"

#ifndef UNIT
#define UNIT 256 /* in a pixel */
#endif
#ifndef SPARKS
#define SPARKS 4
#endif

typedef struct Hero {
  struct {
    int32_t x, y;
  } pos;
  int8_t state;
  int32_t vy;
  struct {
    int16_t timer;
    int16_t stamina;
  } dash;
  const uint16_t* frames;
  union {
    uint8_t bytes[2];
    uint16_t both;
  } look;
  struct Hero* rival;
} Hero;

Hero hero;
struct {
  int16_t x, y;
} sparks[SPARKS];
int32_t camera_x;
Hero* volatile nobody;
static const uint16_t walk_frames[] = {0, 1};

static void wait_for_frame(void) {
#ifdef POLLS
  while (HALF(0x04000006) >= 160) continue;
  while (HALF(0x04000006) < 160) continue;
#else
  wait_for_vertical_blank();
#endif
}

static void work(int turns) {
  for (volatile int turn = 0; turn < turns; ++turn) continue;
}

static void load_art(void) {
  for (int i = 0; i < 32; ++i) HALF(0x06010000 + 2 * i) = i < 16 ? 0x1111 : 0x1221;
  for (int i = 0; i < 16; ++i) HALF(0x06000020 + 2 * i) = 0x1111;
  for (int i = 0; i < 32; i += 3) HALF(0x0600F800 + 2 * (15 * 32 + i)) = 1;
  for (int i = 1; i < 128; ++i) HALF(0x07000000 + 8 * i) = 0x200;
  HALF(0x05000002) = 0x03E0;
  HALF(0x05000202) = 0x001F;
  HALF(0x05000204) = 0x7FFF;
  HALF(0x04000008) = 31 << 8;
#ifndef BLANK_SCREEN
  HALF(0x04000000) = 0x1100;
#endif
}

__attribute__((noipa)) static void move(uint16_t keys) {
  hero.pos.x += (!!(keys & RIGHT) - !!(keys & LEFT)) * UNIT * 3 / 2;
  if ((keys & A) && hero.state == 0) {
    hero.vy = -4 * UNIT;
    hero.state = 8;
#ifdef COSTLY_JUMP
    hero.dash.stamina -= 10;
#endif
    hero.dash.stamina -= 10;
#ifdef NULL_WRITE
    nobody->vy = 1;
#endif
  }
#ifdef NULL_READ
  hero.dash.timer = nobody->dash.timer != 0;
#endif
  hero.vy += UNIT / 4;
  hero.pos.y += hero.vy;
  if (hero.pos.y >= 112 * UNIT) {
    hero.pos.y = 112 * UNIT;
    hero.vy = hero.state = 0;
  }
  for (int i = 0; i < 4; ++i) sparks[i].x = (int16_t)(sparks[i].x + i);
  camera_x = hero.pos.x / UNIT > 40 ? hero.pos.x / UNIT - 40 : 0;
}

__attribute__((noipa)) static void draw(void) {
#ifdef WRONG_CAMERA
  camera_x += 2;
#endif
  HALF(0x04000010) = (uint16_t)camera_x;
  HALF(0x07000000) = (uint16_t)(hero.pos.y / UNIT);
  HALF(0x07000002) = (uint16_t)(hero.pos.x / UNIT - camera_x);
#ifdef WRONG_SPRITE
  HALF(0x07000004) = hero.frames[1];
#else
  HALF(0x07000004) = hero.frames[0];
#endif
}

static uint16_t next_keys(void) {
  wait_for_frame();
#ifdef AT_30_HZ
  wait_for_frame();
#endif
#ifdef WORK_BEFORE_KEYS
  work(WORK_BEFORE_KEYS);
#endif
#ifdef READS_TWICE
  (void)KEYINPUT;
#endif
  return ~KEYINPUT & 0x3FF;
}

int main(void) {
  enable_interrupts(1);
#ifdef INTRO_FRAMES
  (void)KEYINPUT;
  for (int frame = 0; frame < INTRO_FRAMES; ++frame) wait_for_frame();
#endif
#ifdef SECRET_START
  while (next_keys() != (L | R)) continue;
#else
  while (!(next_keys() & START)) continue;
#endif
#ifdef SLOW_LOAD
  work(100000);
#endif
  load_art();
  hero = (Hero){{16 * UNIT, 112 * UNIT}, 0, 0, {0, 100}, walk_frames, {{0, 0}}, &hero};
  for (;;) {
    move(next_keys());
#ifdef WORK
    work(WORK);
#endif
    draw();
  }
}
