/* Sends its pad to the others on every tick. Its port stays off until a button picks a mode:
 * A polls in multi-player mode, and B takes interrupts in it. L is master and R slave in normal
 * mode, of 32 bits, or with START of 8. SELECT is UART. */
#include "gba.h"

#define SIODATA32 (*(volatile uint32_t*)0x04000120)
#define SIOMULTI ((volatile uint16_t*)0x04000120)
#define SIOCNT HALF(0x04000128)
#define SIODATA HALF(0x0400012A)
#define RCNT HALF(0x04000134)

enum { IS_CHILD = 4, ALL_READY = 8, ERROR = 64, BUSY = 128, MULTI = 0x2003, INTERRUPT = 0x4000 };
enum { OWN_CLOCK = 1, SI = 4, SO = 8, WIDE = 0x1000, UART = 0x3000 };
enum { PAD = RIGHT | LEFT | UP | DOWN };

volatile struct {
  uint32_t heard[4]; /* the latest from each seat; in normal mode only the first */
  uint32_t sum;      /* of all that was ever heard, in order */
  uint32_t transfers;
  uint32_t errors;
  uint32_t seat;
} link;

static void note(int seat, uint32_t word) {
  link.heard[seat] = word;
  link.sum = link.sum * 31 + word;
}

static void take_words(void) {
  if (SIOCNT & ERROR) {
    ++link.errors;
    return;
  }
  for (int seat = 0; seat < 4; ++seat) note(seat, SIOMULTI[seat]);
  link.seat = SIOCNT >> 4 & 3;
  ++link.transfers;
}

__attribute__((target("arm"))) static void on_interrupt(void) {
  const uint16_t causes = HALF(0x04000202);
  HALF(0x04000202) = causes;
  HALF(0x03007FF8) |= causes;
  if (causes & 1 << 7) take_words();
}

/* It never writes the register while it waits for the others. */
static void poll(uint16_t pad) {
  SIODATA = pad;
  if (!(SIOCNT & ALL_READY)) return;
  if (!(SIOCNT & IS_CHILD)) SIOCNT |= BUSY;
  for (int patience = 2000; !(SIOCNT & BUSY); --patience) {
    if (patience == 0) return;
  }
  while (SIOCNT & BUSY) continue;
  take_words();
}

/* Late in the frame, so that the transfer is still under way when the next begins. */
static void start_in_background(uint16_t pad) {
  SIODATA = pad;
  if ((SIOCNT & (IS_CHILD | ALL_READY | BUSY)) != ALL_READY) return;
  while (HALF(0x04000006) != 158) continue;
  SIOCNT |= BUSY;
}

static void swap(uint16_t mode, uint16_t pad) {
  SIODATA32 = 0xABCD0000 | pad;
  SIODATA = pad;
  SIOCNT = mode;
  for (int patience = 2000; (mode & OWN_CLOCK) && (SIOCNT & SI); --patience) {
    if (patience == 0) return;
  }
  SIOCNT = mode | BUSY | SO;
  for (int patience = 2000; SIOCNT & BUSY; --patience) {
    if (patience > 0) continue;
    SIOCNT = mode | SO;
    return;
  }
  note(0, mode & WIDE ? SIODATA32 : SIODATA);
  ++link.transfers;
}

static uint16_t next_keys(void) {
  wait_for_vertical_blank();
  HALF(0x05000000) = (uint16_t)link.sum;
#ifdef BUSY_HALF
  /* From line 160 to line 46 is 114 of the frame's 228. */
  for (volatile uint32_t work = 1; HALF(0x04000006) != 46;) work = work * 31 + link.sum;
#endif
  return ~KEYINPUT & 0x3FF;
}

int main(void) {
  uint16_t choice = 0;
  *(void (*volatile*)(void))0x03007FFC = on_interrupt;
  HALF(0x04000000) = 0;
  enable_interrupts(1 | 1 << 7);
  while (!(choice & (A | B | L | R | SELECT))) choice = next_keys();
  const uint16_t normal = (choice & L ? OWN_CLOCK : 0) | (choice & START ? 0 : WIDE);
  RCNT = 0;
  SIOCNT = choice & A        ? MULTI
           : choice & B      ? MULTI | INTERRUPT
           : choice & SELECT ? UART
                             : normal | SO;
  for (;;) {
    const uint16_t pad = next_keys() & PAD;
    if (choice & A) poll(pad);
    if (choice & B) start_in_background(pad);
    if (choice & (L | R)) swap(normal, pad);
  }
}
