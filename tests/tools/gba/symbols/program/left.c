#include "keep.h"

struct Hidden {
  short first;
  short second;
};

static int count = 11;
static struct Hidden hidden = {5, 6};
struct Hidden* handle = &hidden;

const volatile int volatile_key = 40;
const int const_key = 41;
const short key_table[3] = {1, 2, 3};
static int unwritten = 42;
static int unread;

int left(int index) {
  KEEP(count);
  KEEP(handle);
  KEEP(key_table);
  KEEP(const_key);
  unread = index;
  return volatile_key + const_key + unwritten + key_table[index & 1];
}
