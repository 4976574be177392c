/* hop.c on a Game Boy Advance. All that is here is the keypad and the screen. */
#include "../hop.h"

#define WORDS(address) ((volatile uint16_t*)(address))
#define DISPCNT WORDS(0x04000000)[0]
#define DISPSTAT WORDS(0x04000004)[0]
#define BG0CNT WORDS(0x04000008)[0]
#define BG0HOFS WORDS(0x04000010)[0]
#define KEYINPUT WORDS(0x04000130)[0]
#define IE WORDS(0x04000200)[0]
#define IME WORDS(0x04000208)[0]
#define COLOURS WORDS(0x05000000) /* the background's, then from 256 the sprites' */
#define TILES WORDS(0x06000000)
#define MAP WORDS(0x0600F000) /* two blocks of 32 by 32 */
#define SPRITE_TILES WORDS(0x06010000)
#define SPRITES WORDS(0x07000000)

#define RGB(red, green, blue) ((red) | (green) << 5 | (blue) << 10)

enum { SCREEN_WIDTH = 240, WORLD_WIDTH = 480, SPRITE_COUNT = 128 };
enum { HIDDEN = 1 << 9, TALL = 2 << 14 };

/* game.toml names it, and `framelock-gba verify` holds it to the core's on every tick. */
Hop state;

/* A row is 8 pixels, each a digit that picks a colour, from the right. */
static void paint_row(volatile uint16_t* tiles, int tile, int row, uint32_t pixels) {
  tiles[tile * 16 + row * 2] = (uint16_t)pixels;
  tiles[tile * 16 + row * 2 + 1] = (uint16_t)(pixels >> 16);
}

static void paint_tiles(void) {
  static const uint16_t colours[] = {RGB(14, 22, 31), RGB(14, 9, 4),   RGB(10, 6, 2), RGB(28, 4, 4),
                                     RGB(31, 27, 4),  RGB(31, 31, 31), RGB(3, 3, 8)};
  static const uint32_t spike[] = {0,          0,          0x00033000, 0x00033000,
                                   0x00333300, 0x00333300, 0x03333330, 0x33333333};
  for (unsigned i = 0; i < FRAMELOCK_COUNT(colours); ++i)
    COLOURS[i] = COLOURS[256 + i] = colours[i];
  for (int row = 0; row < 8; ++row) {
    paint_row(TILES, FRAMELOCK_SOLID, row, row == 7 ? 0x22222222 : 0x21111111);
    paint_row(TILES, FRAMELOCK_HAZARD, row, spike[row]);
    paint_row(TILES, FRAMELOCK_GOAL, row, row < 4 ? 0x44446666 : 0x66664444);
    paint_row(SPRITE_TILES, 2, row, row < 3 ? 0 : row < 7 ? 0x06666660 : 0x60600606);
  }
  for (int row = 16 - HERO_HEIGHT; row < 16; ++row) {
    paint_row(SPRITE_TILES, 0, row, row == 7 ? 0x05655650 : 0x05555550);
  }
}

static void set_up_screen(const FramelockLevel* level) {
  paint_tiles();
  for (int row = 0; row < 32; ++row) {
    for (int column = 0; column < 64; ++column) {
      MAP[column / 32 * 1024 + row * 32 + column % 32] = (uint16_t)hop_tile(level, column, row);
    }
  }
  for (int sprite = 0; sprite < SPRITE_COUNT; ++sprite) SPRITES[sprite * 4] = HIDDEN;
  BG0CNT = 1 << 14 | 30 << 8;          /* 64 by 32 tiles, at MAP */
  DISPCNT = 1 << 12 | 1 << 8 | 1 << 6; /* sprites, and that background */
  DISPSTAT = 1 << 3;                   /* an interrupt at each vertical blank */
  IE = 1;
  IME = 1;
}

static void place_sprite(int sprite, int tile, int shape, int left, int top) {
  const int is_seen = left > -8 && left < SCREEN_WIDTH && top > -16 && top < 160;
  SPRITES[sprite * 4] = (uint16_t)(is_seen ? shape | (top & 0xFF) : HIDDEN);
  SPRITES[sprite * 4 + 1] = (uint16_t)(left & 0x1FF);
  SPRITES[sprite * 4 + 2] = (uint16_t)tile;
}

static void draw(const Hero* hero, const Beetle* beetle) {
  int camera = hero->x / PIXEL - SCREEN_WIDTH / 2;
  if (camera < 0) camera = 0;
  if (camera > WORLD_WIDTH - SCREEN_WIDTH) camera = WORLD_WIDTH - SCREEN_WIDTH;
  BG0HOFS = (uint16_t)camera;
  place_sprite(0, 0, TALL, hero->x / PIXEL - 4 - camera, hero->y / PIXEL - 16);
  place_sprite(1, 2, beetle->is_alive ? 0 : HIDDEN, beetle->x / PIXEL - 4 - camera,
               beetle->y / PIXEL - 8);
  COLOURS[256 + 5] = hero->status == DEAD  ? RGB(28, 4, 4)
                     : hero->status == WON ? RGB(31, 27, 4)
                                           : RGB(31, 31, 31);
}

int main(void) {
  const FramelockRules rules = {.players = 1, .tuning = framelock_core.default_tuning};
  FramelockInput input = {{0}, {0}};
  set_up_screen(&rules.level);
  framelock_core.start(&state, &rules);
  for (;;) {
    __asm__ volatile("swi 5" ::: "r0", "r1", "r2", "r3", "memory"); /* VBlankIntrWait */
    draw(&state.heroes[0], &state.beetle);
    const uint16_t held = ~KEYINPUT & 0x3FF;
    input.pressed[0] = held & ~input.held[0];
    input.held[0] = held;
    framelock_core.tick(&state, &rules, &input);
  }
}
