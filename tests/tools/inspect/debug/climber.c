/* Each button does one thing that a debugger must follow. Tests find lines by their comments. */
#include "gba.h"

#define WORD(address) (*(volatile uint32_t*)(address))

typedef struct {
  int32_t x, y;
  int16_t ropes[8];
  int32_t grip;
} Climber;

Climber climber;
int32_t ticks, secret = 7, total, blanks, copy_of_ticks;
void (*volatile nowhere)(void);
static const int32_t presents[] = {0x00220011, 0x00440033};

#define CALLED __attribute__((noipa))

CALLED static int32_t twice(int32_t number) {
  volatile int32_t sum = number; /* twice begins */
  sum += number;
  return sum; /* twice ends */
}

CALLED static void climb(int32_t height) { climber.y += height; /* climbs */ }

/* The start-up code copies it to the fast RAM with the variables. */
CALLED __attribute__((target("arm"), section(".data.fast"), long_call)) static void slide(void) {
  climber.x -= 3; /* slides */
}

CALLED static void copy_by_bios(void) {
  register const void* from __asm__("r0") = presents;
  register void* to __asm__("r1") = &climber.ropes[2];
  register uint32_t count __asm__("r2") = 1 | 1 << 26;
  __asm__ volatile("swi 11" : "+r"(from), "+r"(to), "+r"(count)::"r3", "memory"); /* calls BIOS */
}

CALLED static void copy_by_dma(void) {
  WORD(0x040000D4) = (uint32_t)&presents[1];
  WORD(0x040000D8) = (uint32_t)&climber.ropes[6];
  WORD(0x040000DC) = 1 | 1 << 26 | 1U << 31;
  for (volatile int wait = 0; wait < 2; ++wait) continue;
}

CALLED static void copy_at_each_blank(void) {
  WORD(0x040000BC) = (uint32_t)&ticks;
  WORD(0x040000C0) = (uint32_t)&copy_of_ticks;
  WORD(0x040000C4) = 1 | 2 << 21 | 2 << 23 | 1 << 25 | 1 << 26 | 1 << 28 | 1U << 31;
}

CALLED __attribute__((target("arm"))) static void on_interrupt(void) {
  const uint16_t causes = HALF(0x04000202);
  HALF(0x04000202) = causes;
  HALF(0x03007FF8) |= causes;
  ++blanks; /* counts a blank */
}

/* The first jumps into the middle of the second, as some of libgcc's functions do. */
void add_two(int32_t* number);
void add_one(int32_t* number);
__asm__(
    ".text\n.thumb\n.thumb_func\n"
    "add_two: mov r2, #2\n b 1f\n.size add_two, . - add_two\n.thumb_func\n"
    "add_one: mov r2, #1\n"
    "1: ldr r1, [r0]\n add r1, r2\n str r1, [r0]\n bx lr\n.size add_one, . - add_one");

CALLED static void rest(void) {
  add_one(&secret);
  add_two(&secret); /* adds two */
  climber.grip = 0; /* has added */
}

CALLED static void panic(void) {
  HALF(0x04FFF780) = 0xC0DE;
  WORD(0x04FFF600) = 'o' | 'w' << 8;
  HALF(0x04FFF700) = 0x100; /* panics */
}

CALLED static void update(int keys) {
  ++ticks;                 /* update begins */
  total = twice(ticks);    /* calls twice */
  climber.grip = 5;        /* after twice */
  if (keys & UP) climb(2); /* calls climb */
  if (keys & LEFT) slide();
  if (keys & A) copy_by_bios();
  if (keys & B) copy_by_dma();
  if (keys & RIGHT) WORD((uint32_t)&climber.x + 0x8000) = 99; /* writes a mirror */
  if (keys & DOWN) total = secret;                            /* reads the secret */
  if (keys & START) rest();
  if (keys == (DOWN | B)) copy_at_each_blank();
  if (keys == (UP | B)) panic();
  if (keys & L) nowhere();
  if (keys & R) __builtin_trap(); /* traps */
  while (keys & SELECT) continue; /* hangs */
}

CALLED static void await_frame(void) {
  wait_for_vertical_blank(); /* waits */
  ++climber.ropes[0];        /* has waited */
}

int main(void) {
  WORD(0x03007FFC) = (uint32_t)on_interrupt;
  enable_interrupts(1);
  for (;;) {
    await_frame();             /* calls await_frame */
    update(~KEYINPUT & 0x3FF); /* calls update */
  }
}
