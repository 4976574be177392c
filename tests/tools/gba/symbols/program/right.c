#include "keep.h"

extern int from_assembly;

static int count = 22;
struct Hidden* opaque;
extern struct Hidden* handle;

int right(void) {
  opaque = handle;
  KEEP(count);
  KEEP(opaque);
  return from_assembly;
}
