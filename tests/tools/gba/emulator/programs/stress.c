/* Works all of the hardware at random, by dice that the buttons stir, and folds whatever it reads
 * back into one word of RAM. The buttons of its first tick pick the save chip. */
#include "hardware.h"

enum { NO_CHIP, SRAM, FLASH_64K, FLASH_128K, EEPROM_512, EEPROM_8K };

static uint32_t dice = 1;
static int chip;
static volatile uint32_t seen;
static volatile uint32_t interrupts;
static uint32_t samples[64];

static uint32_t roll(uint32_t sides) {
  dice = dice * 1664525 + 1013904223;
  return (dice >> 16) * sides >> 16;
}

static void see(uint32_t value) { seen = seen * 31 + value; }

__attribute__((target("arm"))) static void on_interrupt(void) {
  const uint16_t causes = HALF(0x04000202);
  HALF(0x04000202) = causes;
  HALF(0x03007FF8) |= causes;
  interrupts = interrupts * 3 + causes + TIMER(3);
}

static void use_tone_channels(void) {
  HALF(0x04000084) = roll(16) == 0 ? 0 : 0x80;
  /* Any register from SOUND1CNT_L to SOUNDCNT_L, and then the wave RAM. */
  for (int i = 0; i < 6; ++i) HALF(0x04000060 + 2 * roll(17)) = (uint16_t)roll(0x10000);
  WORD(0x04000090 + 4 * roll(4)) = dice;
  if (roll(8) == 0) HALF(0x04000088) = (uint16_t)(0x200 | roll(4) << 14);
}

static void use_sound_fifos(void) {
  HALF(0x04000084) = 0x80;
  HALF(0x04000082) = (uint16_t)roll(0x10000);
  samples[roll(64)] = dice;
  start_dma(1 + roll(2), samples, 0x040000A0 + 4 * roll(2), 0x37400000);
}

/* Timer 3 runs on, as the clock that the rest is seen by. */
static void use_timers(void) {
  const uint32_t timer = roll(3);
  TIMER(timer) = (uint16_t)(0xF000 + roll(0xC00));
  TIMER_CONTROL(timer) = (uint16_t)((roll(4) != 0) << 7 | roll(2) << 6 | roll(2) * roll(8));
}

/* At once, in each vertical blank or in each horizontal one. */
static void use_dma(void) {
  static const uint32_t targets[] = {0x02000000, 0x05000000, 0x06000000, 0x07000000};
  const uint32_t target = targets[roll(4)];
  const uint32_t timing = roll(3);
  start_dma(0, samples, target, (timing != 0) << 25 | timing << 28 | 0x01600000 | (1 + roll(40)));
  see(HALF(target));
}

static void use_video(void) {
  HALF(0x04000000) = (uint16_t)(roll(6) | roll(32) << 8);
  HALF(0x04000008 + 2 * roll(39)) = (uint16_t)roll(0x10000);
  HALF(0x04000204) = (uint16_t)(roll(0x20) | roll(4) << 11 | roll(2) << 14);
}

static void use_save_chip(void) {
  const uint32_t offset = roll(4) * 0x3001;
  const int address_bits = chip == EEPROM_8K ? 14 : 6;
  const uint32_t block = roll(4) * (chip == EEPROM_8K ? 300 : 20);
  const int writes = roll(2);
  if (chip == SRAM) {
    if (writes) SAVE(offset) = (uint8_t)dice;
    see(SAVE(offset));
  } else if (chip == FLASH_64K || chip == FLASH_128K) {
    command_flash(0xF0);
    if (chip == FLASH_128K && roll(3) == 0) switch_flash_bank((uint8_t)roll(2));
    see(SAVE(offset));
    if (!writes) return command_flash(0x90);
    if (roll(4) == 0) {
      command_flash(0x80);
      SAVE(0x5555) = 0xAA;
      SAVE(0x2AAA) = 0x55;
      SAVE(offset & 0xF000) = 0x30;
    } else {
      command_flash(0xA0);
      SAVE(offset) = (uint8_t)dice;
    }
  } else if (chip != NO_CHIP) {
    if (writes) write_eeprom(block, address_bits, dice);
    see(writes ? HALF(0x0D000000) : read_eeprom(block, address_bits));
  }
}

/* The clock's pins, and AGBPrint's buffer. */
static void use_cartridge(void) {
  HALF(0x080000C4 + 2 * roll(3)) = (uint16_t)roll(8);
  see(WORD(0x080000C4));
  if (roll(8) == 0) HALF(0x09FE2FFE) = 0x20;
  HALF(0x09FD0000 + 2 * roll(4)) = (uint16_t)dice;
  see(WORD(0x09FD0000));
}

static void use_link_port(void) {
  SIODATA = (uint16_t)dice;
  if (SIOCNT & BUSY && roll(4) != 0) return;
  /* Mostly multi-player mode, or else normal mode of either width with either clock. */
  const uint16_t mode = (uint16_t)(roll(6) != 0 ? MULTI : roll(2) << 12);
  SIOCNT = (uint16_t)(mode | 0x4000 | roll(4));
  SIOCNT |= BUSY;
}

static void look(void) {
  see(HALF(0x04000084));
  see(WORD(0x04000090));
  for (int timer = 0; timer < 4; ++timer) see(TIMER(timer));
  for (int seat = 0; seat < 4; ++seat) see(SIOMULTI(seat));
  see(SIOCNT << 16 | RCNT);
  see(interrupts);
  see(WORD(0x01000000)); /* the open bus */
}

__attribute__((noipa)) static int is_at_line(uint32_t line) { return VCOUNT == line; }

/* Some of these loops can be skipped, and some only look as if they could. */
static void wait(void) {
  const uint32_t line = roll(228);
  const uint32_t before = interrupts;
  static volatile uint32_t turns;
  switch (roll(8)) {
    case 0: __asm__ volatile("swi 5" ::: "r0", "r1", "r2", "r3", "memory"); break;
    case 1: poll_for_vertical_blank(); break;
    case 2:
      while (!is_at_line(line)) continue;
      break;
    case 3:
      while (interrupts == before) continue;
      break;
    case 4:
      while (!(DISPSTAT & 1)) ++turns;
      break;
    case 5:
      while (TIMER(3) >> 12 != line >> 4) continue;
      break;
    case 6:
      TIMER_CONTROL(2) = 0;
      TIMER(2) = 0;
      TIMER_CONTROL(2) = 0x82;
      while (TIMER(2) < line) continue;
      break;
    default:
      while (SIOCNT & BUSY && VCOUNT != line) continue;
  }
}

int main(void) {
  static void (*const uses[])(void) = {use_tone_channels, use_sound_fifos, use_timers,
                                       use_dma,           use_video,       use_save_chip,
                                       use_cartridge,     use_link_port};
  *(void (*volatile*)(void))0x03007FFC = on_interrupt;
  DISPSTAT = 1 << 3;
  HALF(0x04000200) = 0x00B9;
  HALF(0x04000208) = 1;
  TIMER_CONTROL(3) = 0x80;
  RCNT = 0;
  chip = read_keys();
  for (int i = 0; i < 256; ++i) WORD(0x05000000 + 4 * i) = roll(0x10000) * 0x10003;
  start_dma(3, (void*)0x08000000, 0x06000000, 0x04000400);
  for (;;) {
    dice += read_keys();
    for (int i = 0; i < 3; ++i) uses[roll(8)]();
    look();
    wait();
    look();
  }
}
