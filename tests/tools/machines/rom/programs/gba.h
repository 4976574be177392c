#pragma once

#include <stdint.h>

#define HALF(address) (*(volatile uint16_t*)(address))
#define KEYINPUT HALF(0x04000130)

enum { A = 1, B = 2, SELECT = 4, START = 8, RIGHT = 16, LEFT = 32, UP = 64, DOWN = 128 };
enum { R = 256, L = 512 };

static inline void enable_interrupts(uint16_t mask) {
  HALF(0x04000004) = 1 << 3;
  HALF(0x04000200) = mask;
  HALF(0x04000208) = 1;
}

static inline void wait_for_vertical_blank(void) {
  __asm__ volatile("swi 5" ::: "r0", "r1", "r2", "r3", "memory");
}
