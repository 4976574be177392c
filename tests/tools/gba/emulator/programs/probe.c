/* On each tick it does what `job` says, once, and leaves what it finds in `found`. */
#include "hardware.h"

volatile enum {
  IDLE,
  PANIC,
  WARN,
  THUMB_BREAKPOINT,
  ARM_BREAKPOINT,
  COPROCESSOR_15,
  COPROCESSOR_14,
  READ_FLASH,
  READ_EEPROM,
  READ_SRAM,
  ASK_FLASH_ITS_MAKER,
  OPEN_PORT,
  TRANSFER,
} job;
volatile uint32_t argument;
volatile uint32_t found[5];
volatile uint32_t loops;

__attribute__((noipa)) static void print(uint16_t level, const char* text) {
  HALF(0x04FFF780) = 0xC0DE;
  for (volatile char* out = (volatile char*)0x04FFF600; (*out++ = *text++) != 0;) continue;
  HALF(0x04FFF700) = 0x100 | level;
}

#define ARM_FUNCTION(name, opcode)                               \
  __attribute__((target("arm"), noipa)) static void name(void) { \
    __asm__ volatile(".word " #opcode);                          \
  }
ARM_FUNCTION(arm_breakpoint, 0xE1200070)
ARM_FUNCTION(coprocessor_15, 0xEE010F10)
ARM_FUNCTION(coprocessor_14, 0xEE010E10)

/* Its first loop goes back to its first instruction. */
__attribute__((naked, noipa)) void end_tick(__attribute__((unused)) volatile uint16_t* line) {
  __asm__(
      ".syntax unified\n"
      "1: ldrh r1, [r0]\n cmp r1, #160\n bhs 1b\n"
      "2: ldrh r1, [r0]\n cmp r1, #160\n blo 2b\n"
      "bx lr");
}

/* It finds the pins before and at the start, a word at the start and at the end, and the cycles. */
static void transfer(void) {
  found[0] = RCNT & 15;
  TIMER(1) = 0;
  TIMER_CONTROL(1) = 0x84;
  if (!(SIOCNT & IS_CHILD)) {
    while (VCOUNT != 170) continue;
    SIOCNT |= BUSY;
  }
  while (!(SIOCNT & BUSY)) continue;
  TIMER_CONTROL(0) = 0x80;
  found[1] = RCNT & 15;
  found[2] = SIOMULTI(1);
  while (SIOCNT & BUSY) continue;
  TIMER_CONTROL(0) = 0;
  TIMER_CONTROL(1) = 0;
  found[3] = SIOMULTI(1);
  found[4] = (uint32_t)TIMER(1) << 16 | TIMER(0);
}

static void work(void) {
  switch (job) {
    case IDLE: break;
    case PANIC:
      print(3, "about to panic");
      print(0, "panicked at main.rs:7:\nno lives left\n");
      for (;;) continue;
    case WARN: print(1, "an error, but not a fatal one"); break;
    case THUMB_BREAKPOINT: __asm__ volatile(".short 0xBE00"); break;
    case ARM_BREAKPOINT: arm_breakpoint(); break;
    case COPROCESSOR_15: coprocessor_15(); break;
    case COPROCESSOR_14: coprocessor_14(); break;
    case READ_FLASH:
      for (uint8_t bank = 0; bank < 2; ++bank) {
        switch_flash_bank(bank);
        found[bank] = SAVE(0x10);
      }
      break;
    case READ_EEPROM:
      found[0] = read_eeprom(2, 14) >> 24;
      found[1] = read_eeprom(1000, 14) >> 24;
      break;
    case READ_SRAM: found[0] = SAVE(0x10); break;
    case ASK_FLASH_ITS_MAKER:
      command_flash(0x90);
      found[0] = SAVE(0);
      command_flash(0xF0);
      break;
    case OPEN_PORT:
      RCNT = 0;
      SIOCNT = (uint16_t)(MULTI | argument);
      SIODATA = 1234;
      break;
    case TRANSFER: transfer(); break;
  }
  job = IDLE;
}

int main(void) {
  for (;; ++loops) {
    read_keys();
    work();
    end_tick(&VCOUNT);
  }
}
