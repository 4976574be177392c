/* A title screen, and then a hero who walks and jumps. Its other buttons break it. */
#include "gba.h"

typedef enum { STANDING, JUMPING } Mode;

typedef struct {
  struct {
    int32_t x, y; /* 1/256 pixel */
  } pos;
  int16_t vy;
  Mode mode;
} Hero;

typedef struct {
  int32_t steps;
  float half_steps;
} Diary;

Hero hero;
Hero* volatile current; /* null on the title screen */
struct {
  int32_t gravity;
} tuning;
const volatile int32_t jump_speed = 1024;
const int32_t walk_speed = 384;
uint8_t visits;        /* from the save RAM */
uint8_t clock_time[7]; /* year, month, day, weekday, hour, minute and second, in BCD */
void (*volatile on_shoulder)(void);

static void print(const char* text) {
  HALF(0x04FFF780) = 0xC0DE;
  for (volatile char* out = (volatile char*)0x04FFF600; (*out++ = *text++) != 0;) continue;
  HALF(0x04FFF700) = 0x103;
}

static void read_clock(void) {
  enum { TICK = 1, DATA = 2, CHIP = 4, READ_DATE_AND_TIME = 0x65 };
  HALF(0x080000C8) = 1;
  HALF(0x080000C6) = TICK | DATA | CHIP;
  HALF(0x080000C4) = TICK;
  HALF(0x080000C4) = TICK | CHIP;
  for (int bit = 7; bit >= 0; --bit) {
    const uint16_t pins = (uint16_t)(CHIP | (READ_DATE_AND_TIME >> bit & 1) * DATA);
    HALF(0x080000C4) = pins;
    HALF(0x080000C4) = pins | TICK;
  }
  HALF(0x080000C6) = TICK | CHIP;
  for (int bit = 0; bit < 7 * 8; ++bit) {
    HALF(0x080000C4) = CHIP;
    HALF(0x080000C4) = CHIP | TICK;
    clock_time[bit / 8] = (uint8_t)(clock_time[bit / 8] >> 1 | (HALF(0x080000C4) & DATA) << 6);
  }
  HALF(0x080000C4) = TICK;
}

#ifdef ODD_READS
/* Three reads, in ARM code that moves its base register as it loads. */
__attribute__((target("arm"), noinline)) static uint16_t read_keys(void) {
  uint32_t base = 0x04000100, first, second, third;
  __asm__ volatile("ldrh %1, [%0, #0x30]!\n ldrh %2, [%0], #-8\n ldr %3, [%0, #8]"
                   : "+r"(base), "=&r"(first), "=&r"(second), "=&r"(third));
  return ~(first | second | third) & 0x3FF;
}
#else
static uint16_t read_keys(void) { return ~KEYINPUT & 0x3FF; }
#endif

__attribute__((noinline)) static void sulk(void) {
  print("sulking");
  for (;;) wait_for_vertical_blank();
}

__attribute__((noinline)) static void misbehave(uint16_t keys) {
  if (keys & L) {
    wait_for_vertical_blank();
    wait_for_vertical_blank();
  }
  if (keys & R) {
    print("calling the shoulder");
    on_shoulder();
  }
  if (keys & UP) __builtin_trap();
  if (keys & SELECT) sulk();
  if (keys & DOWN) *(volatile uint8_t*)0x0E000000 = ++visits;
  if (keys & B) {
    visits = *(volatile uint8_t*)0x0E000000;
    read_clock();
  }
}

static inline __attribute__((always_inline)) void fall(void) {
  hero.vy = (int16_t)(hero.vy + tuning.gravity);
  hero.pos.y += hero.vy;
  if (hero.pos.y < 100 * 256) return;
  hero.pos.y = 100 * 256;
  hero.vy = 0;
  hero.mode = STANDING;
}

__attribute__((noipa)) void move(Diary* diary, uint16_t keys) {
  const int way = !!(keys & RIGHT) - !!(keys & LEFT);
  hero.pos.x += way * walk_speed;
  diary->steps += way != 0;
  diary->half_steps = (float)diary->steps / 2;
  if ((keys & A) && hero.mode == STANDING) {
    hero.vy = (int16_t)-jump_speed;
    hero.mode = JUMPING;
  }
  fall();
}

#ifdef BUSY
/* For the benchmarks: about a fifth of a frame's work, and all of it in calls and loops. */
int32_t motes[400];
uint8_t tiles[600];   /* which only a wide trace reads */
uint8_t scenery[500]; /* which only a comparison of two builds reads */

__attribute__((noipa)) static int32_t drift(int32_t mote, int wind) {
  return (mote + wind + hero.pos.x) % 4096;
}

static void stir_motes(void) {
  for (int i = 0; i < 400; ++i) motes[i] = drift(motes[i], i);
}
#else
static void stir_motes(void) {}
#endif

/* The sky's red is where the hero stands. */
__attribute__((noipa)) void end_tick(void) {
  stir_motes();
  wait_for_vertical_blank();
  HALF(0x05000000) = (uint16_t)(hero.pos.x / 256 & 31);
}

int main(void) {
  Diary diary = {0, 0};
  HALF(0x04000000) = 0;
  enable_interrupts(1);
#ifdef SLOW_BOOT
  for (int frame = 0; frame < 97; ++frame) wait_for_vertical_blank();
#endif
  while (!(read_keys() & START)) end_tick();
#ifdef SLOW_BOOT
  for (int frame = 0; frame < 31; ++frame) {
    end_tick();
    read_keys();
  }
#endif
  tuning.gravity = 64;
  hero = (Hero){{16 * 256, 100 * 256}, 0, STANDING};
  current = &hero;
  for (;;) {
    end_tick();
    const uint16_t keys = read_keys();
    misbehave(keys);
    move(&diary, keys);
  }
}
