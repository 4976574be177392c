/* A game that works for a fifth of each frame, and then polls VCOUNT as many first games do. */
#include <stdint.h>

#define VCOUNT (*(volatile uint16_t*)0x04000006)
#define KEYINPUT (*(volatile uint16_t*)0x04000130)

int32_t motes[400];

__attribute__((noipa)) static int32_t drift(int32_t mote, int wind) { return (mote + wind) % 4096; }

int main(void) {
  for (;;) {
    const int keys = KEYINPUT;
    for (int i = 0; i < 400; ++i) motes[i] = drift(motes[i], i + keys);
    while (VCOUNT >= 160) continue;
    while (VCOUNT < 160) continue;
  }
}
