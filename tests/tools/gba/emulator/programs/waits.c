/* Each tick does the work that one word of RAM picks, and times it. Then it waits for the next
 * frame in the way that another word picks. */
#include "hardware.h"

enum {
  HALT,
  LINE,
  STATUS_FLAG,
  RAM_FLAG,
  RAM_COUNTER,
  CALLED_LINE,
  CALLED_COUNTER,
  FAST_TIMER,
  SLOW_TIMER,
  SERIAL_PORT,
  LINE_WITH_COUNT,
  RAM_FLAG_WITH_SEED,
  EACH_LINE,
  THREE_FRAMES,
};

enum {
  NO_WORK,
  DELAY,
  DELAY_IN_FUNCTION,
  DELAY_READING_LINE,
  SUM,
  FILL_READING_LINE,
  LONG_DMA,
  IN_HANDLER,
  DMA_ON_EACH_LINE,
};

enum { VERTICAL_BLANK = 1, HORIZONTAL_BLANK = 2 };

#define WAIT WORD(0x02000000)
#define WORK WORD(0x02000004)
#define WORK_CYCLES WORD(0x02000008)
#define SLOW_RAM 0x02001000

static volatile uint8_t has_frame_begun;
static volatile uint32_t frames;
static volatile uint32_t handler_works;
static uint32_t seed;
static uint32_t steps_left;

#define CALLED __attribute__((noipa)) static
CALLED uint32_t line(void) { return VCOUNT; }
CALLED uint32_t frame_count(void) { return frames; }
CALLED void stir(void) { seed = seed * 1664525 + 1013904223; }
CALLED int take_step(void) { return --steps_left > 0; }

static void delay(int turns) {
  for (volatile int i = 0; i < turns; ++i) continue;
}

static void work(int kind) {
  TIMER_CONTROL(3) = 0x81;
  if (kind == DELAY) delay(700);
  if (kind == DELAY_IN_FUNCTION) {
    for (steps_left = 400; take_step();) continue;
  }
  if (kind == DELAY_READING_LINE) {
    for (int i = 0; i < 700; ++i) seed += VCOUNT;
  }
  if (kind == SUM) {
    for (int i = 0; i < 500; ++i) seed += WORD(SLOW_RAM + 4 * i);
  }
  if (kind == FILL_READING_LINE) {
    for (int i = 0; i < 500 && VCOUNT != 159; ++i) WORD(SLOW_RAM + 4 * i) = seed;
  }
  if (kind == LONG_DMA) start_dma(3, (void*)SLOW_RAM, SLOW_RAM, 10000);
  WORK_CYCLES = 64 * TIMER(3);
  TIMER_CONTROL(3) = 0;
}

__attribute__((target("arm"))) static void on_interrupt(void) {
  HALF(0x04000202) = VERTICAL_BLANK;
  HALF(0x03007FF8) = VERTICAL_BLANK;
  has_frame_begun = 1;
  ++frames;
  if (handler_works) work(DELAY);
}

static void wait_for_timer(uint16_t prescaler, uint16_t count) {
  TIMER_CONTROL(0) = 0;
  TIMER_CONTROL(0) = 0x80 | prescaler;
  for (uint16_t now = 0; now < count;) now = TIMER(0);
}

static void transfer(void) {
  RCNT = 0;
  SIOCNT = 0x1001;
  SIOCNT |= BUSY;
  for (int patience = 10000; SIOCNT & BUSY && patience > 0;) --patience;
}

static void halt(void) {
#ifdef __thumb__
  __asm__ volatile("swi 5" ::: "r0", "r1", "r2", "r3", "memory");
#else
  __asm__ volatile("swi 5 << 16" ::: "r0", "r1", "r2", "r3", "memory");
#endif
}

static void wait(int kind) {
  const uint32_t before = frames;
  has_frame_begun = 0;
  switch (kind) {
    case LINE: return poll_for_vertical_blank();
    case STATUS_FLAG:
      while (DISPSTAT & VERTICAL_BLANK) continue;
      while (!(DISPSTAT & VERTICAL_BLANK)) continue;
      return;
    case RAM_FLAG:
      while (!has_frame_begun) continue;
      return;
    case RAM_COUNTER:
      while (frames == before) continue;
      return;
    case CALLED_LINE:
      while (line() >= 160) continue;
      while (line() < 160) continue;
      return;
    case CALLED_COUNTER:
      while (frame_count() == before) continue;
      return;
    case LINE_WITH_COUNT:
      while (VCOUNT >= 160) ++seed;
      while (VCOUNT < 160) ++seed;
      return;
    case RAM_FLAG_WITH_SEED:
      while (!has_frame_begun) stir();
      return;
    case THREE_FRAMES:
      while (frames < before + 3) continue;
      return;
    case FAST_TIMER: wait_for_timer(0, 60000); break;
    case SLOW_TIMER: wait_for_timer(2, 400); break;
    case SERIAL_PORT:
      for (int word = 0; word < 10; ++word) transfer();
      break;
    case EACH_LINE:
      for (int i = 0; i < 10; ++i) {
        while (DISPSTAT & HORIZONTAL_BLANK) continue;
        while (!(DISPSTAT & HORIZONTAL_BLANK)) continue;
        HALF(0x05000000) = (uint16_t)i;
      }
  }
  halt();
}

int main(void) {
  *(void (*volatile*)(void))0x03007FFC = on_interrupt;
  DISPSTAT = 1 << 3;
  HALF(0x04000200) = VERTICAL_BLANK;
  HALF(0x04000208) = 1;
  for (;;) {
    read_keys();
    const int kind = WORK;
    handler_works = kind == IN_HANDLER;
    if (kind == DMA_ON_EACH_LINE) start_dma(0, (void*)SLOW_RAM, SLOW_RAM, 0x22600000 | 50);
    if (!handler_works) work(kind);
    wait(WAIT);
  }
}
