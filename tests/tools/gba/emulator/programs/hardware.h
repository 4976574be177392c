#pragma once

#include <stdint.h>

#define BYTE(address) (*(volatile uint8_t*)(address))
#define HALF(address) (*(volatile uint16_t*)(address))
#define WORD(address) (*(volatile uint32_t*)(address))

#define DISPSTAT HALF(0x04000004)
#define VCOUNT HALF(0x04000006)
#define TIMER(n) HALF(0x04000100 + 4 * (n))
#define TIMER_CONTROL(n) HALF(0x04000102 + 4 * (n))
#define SIOMULTI(n) HALF(0x04000120 + 2 * (n))
#define SIOCNT HALF(0x04000128)
#define SIODATA HALF(0x0400012A)
#define RCNT HALF(0x04000134)
#define SAVE(offset) BYTE(0x0E000000 + (offset))

enum { IS_CHILD = 4, ALL_READY = 8, BUSY = 128, MULTI = 0x2000 };

static inline uint16_t read_keys(void) { return ~HALF(0x04000130) & 0x3FF; }

static inline void poll_for_vertical_blank(void) {
  while (VCOUNT >= 160) continue;
  while (VCOUNT < 160) continue;
}

static inline void start_dma(int channel, const volatile void* from, uint32_t to,
                             uint32_t control) {
  const uint32_t base = 0x040000B0 + 12 * channel;
  WORD(base + 8) = 0;
  WORD(base) = (uint32_t)from;
  WORD(base + 4) = to;
  WORD(base + 8) = 0x80000000 | control;
  /* It starts a few cycles later. */
  (void)VCOUNT;
  (void)VCOUNT;
}

static inline void command_flash(uint8_t command) {
  SAVE(0x5555) = 0xAA;
  SAVE(0x2AAA) = 0x55;
  SAVE(0x5555) = command;
}

static inline void switch_flash_bank(uint8_t bank) {
  command_flash(0xB0);
  SAVE(0) = bank;
}

static volatile uint16_t eeprom_bits[81];

static inline int put_bits(int at, uint32_t value, int count) {
  while (count-- > 0) eeprom_bits[at++] = value >> count & 1;
  return at;
}

/* A block has 64 bits, and this gives the first 32. An address has 6 or 14. */
static inline uint32_t read_eeprom(uint32_t block, int address_bits) {
  const int count = put_bits(0, (3U << address_bits | block) << 1, address_bits + 3);
  start_dma(3, eeprom_bits, 0x0D000000, count);
  start_dma(3, (void*)0x0D000000, (uint32_t)eeprom_bits, 68);
  uint32_t value = 0;
  for (int bit = 4; bit < 36; ++bit) value = value << 1 | (eeprom_bits[bit] & 1);
  return value;
}

static inline void write_eeprom(uint32_t block, int address_bits, uint32_t value) {
  int count = put_bits(0, 2U << address_bits | block, address_bits + 2);
  count = put_bits(put_bits(put_bits(count, value, 32), value, 32), 0, 1);
  start_dma(3, eeprom_bits, 0x0D000000, count);
}
