/* Keeps what the BIOS makes of every angle and note, which mGBA works out in floats. */
#include <stdint.h>

typedef struct {
  int32_t origin_x, origin_y;
  int16_t centre_x, centre_y, scale_x, scale_y;
  uint16_t angle;
} Turn;

typedef struct {
  int16_t matrix[4];
  int32_t x, y;
} Affine;

Affine affines[256];
uint32_t pitches;

static void set_affine(const Turn* turn, Affine* affine) {
  register const Turn* r0 __asm__("r0") = turn;
  register Affine* r1 __asm__("r1") = affine;
  register int r2 __asm__("r2") = 1;
  __asm__ volatile("swi 0x0E" : "+r"(r0), "+r"(r1), "+r"(r2) : : "r3", "memory");
}

static uint32_t pitch_of(const uint32_t* wave, uint32_t note, uint32_t fraction) {
  register uint32_t r0 __asm__("r0") = (uint32_t)wave;
  register uint32_t r1 __asm__("r1") = note;
  register uint32_t r2 __asm__("r2") = fraction;
  __asm__ volatile("swi 0x1F" : "+r"(r0), "+r"(r1), "+r"(r2) : : "r3", "memory");
  return r0;
}

int main(void) {
  static const uint32_t wave[] = {0, 0x7FFFFFF0};
  /* So large a product shows the last bit of a sine. */
  static Turn turn = {0, 0, 30001, 0, 32003, 32003, 0};
  for (uint32_t step = 0;; ++step) {
    turn.angle = (uint16_t)(step << 8);
    set_affine(&turn, &affines[step & 255]);
    pitches = pitches * 31 + pitch_of(wave, step & 255, step >> 8 & 255);
  }
}
