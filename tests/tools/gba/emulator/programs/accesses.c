/* On each tick it makes the access that some words of RAM describe, in a function of its own. */
#include "hardware.h"

enum { NONE, LOAD, STORE, STORE_FROM_RAM, DMA, SOUND_DMA, CPU_SET, UNPACK, MIX_AS_MAXMOD };

#define KIND WORD(0x02000000)
#define SIZE WORD(0x02000004)
#define FROM WORD(0x02000008)
#define TO WORD(0x0200000C)
/* It leaves here the address of the function that is to blame. */
#define FUNCTION WORD(0x02000010)

__attribute__((noipa)) static void load(void) {
  (void)(SIZE == 1 ? BYTE(FROM) : SIZE == 2 ? HALF(FROM) : WORD(FROM));
}

__attribute__((noipa)) static void store(void) {
  if (SIZE == 1) BYTE(TO) = 0xF0;
  if (SIZE == 2) HALF(TO) = 0xF0;
  if (SIZE == 4) WORD(TO) = 0xF0;
}

/* strh r1, [r0]; bx lr */
static uint16_t store_code[] = {0x8001, 0x4770};

static void store_from_ram(void) {
  ((void (*)(uint32_t, uint32_t))((uint32_t)store_code + 1))(TO, 0xF0);
}

/* It runs in the next vertical blank, when the CPU is elsewhere. */
__attribute__((noipa)) static void dma(void) { start_dma(3, (void*)FROM, TO, 0x10000000 | 4); }

__attribute__((noipa)) static void sound_dma(void) {
  start_dma(1, (void*)FROM, 0x040000A0, 0x37400000);
}

#define CALL_BIOS(number)                      \
  register uint32_t from __asm__("r0") = FROM; \
  register uint32_t to __asm__("r1") = TO;     \
  register uint32_t halves __asm__("r2") = 4;  \
  __asm__ volatile("swi " #number : "+r"(from), "+r"(to), "+r"(halves)::"r3", "memory")

__attribute__((noipa)) static void cpu_set(void) { CALL_BIOS(0x0B); }
__attribute__((noipa)) static void unpack(void) { CALL_BIOS(0x11); }

__attribute__((target("arm"), noipa)) static void mix_as_maxmod(void) {
  register uint32_t to __asm__("r2") = TO;
  __asm__ volatile("orr r5, r5, r7, lsl #8\n strh r5, [r2], #2" : "+r"(to)::"r5", "memory");
}

int main(void) {
  static void (*const functions[])(void) = {0,         load,    store,  store_from_ram, dma,
                                            sound_dma, cpu_set, unpack, mix_as_maxmod};
  for (;;) {
    read_keys();
    if (KIND != NONE) {
      FUNCTION = (uint32_t)functions[KIND] & ~1U;
      functions[KIND]();
    }
    KIND = NONE;
    poll_for_vertical_blank();
    while (VCOUNT == 160) continue;
  }
}
