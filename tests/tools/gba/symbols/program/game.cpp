// A game in miniature. The tests take their expected values from this text.
#include "keep.h"

extern "C" {
int left(int index);
int right();
void thumb_library_call(int (*callback)());
void wait_for_vblank();
}

namespace bn {
template <int Precision>
struct fixed_t {
  int _data;
};

template <class Type>
struct optional {
  union {
    Type _value;
    char _empty;
  };
  bool _valid;
};

struct default_delete {};

template <class Type>
struct unique_ptr {
  Type* _ptr;
  default_delete _deleter;
};

template <class Type>
struct ivector {
  Type* _data;
  int _size;
  int _max_size;
};

template <class Type, int MaxSize>
struct vector : ivector<Type> {
  alignas(int) char _storage_buffer[sizeof(Type) * MaxSize];
};
}  // namespace bn

enum class Mode : signed char { dead = -1, idle, run = 5 };

struct Point {
  bn::fixed_t<12> x, y;
};

struct Body {
  Point pos;
  int id;
};

struct Health {
  short hearts;
  int id;
};

struct Hero : Body, Health {
  Mode mode;
  bool grounded;
  int lean : 5;
  unsigned frame : 9;
  int tilt : 7;
  union {
    unsigned char low;
    unsigned short both;
  };
  float speed;
  double mass;
  long long score;
  static int made;
};

struct __attribute__((packed)) Packed {
  char tag;
  int odd;
};

struct Player {
  int x, y;
};

int Hero::made = 3;

namespace game {
Hero hero{{{{6144}, {-2048}}, 1}, {-7, 2}, Mode::dead, true, -3, 300, -64, {0xAB}, 1.5F, -2.25,
          -5'000'000'000};
namespace {
int secret = 99;
}
}  // namespace game

Player enemies[4] = {{1, 2}, {3, 4}, {5, 6}, {7, 8}};
short grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
Packed packed{1, -123456};
Hero* current = &game::hero;
Hero* nobody;
Hero* wild = (Hero*)0x01000000;
Player* second = &enemies[1];
int* number = &enemies[2].y;
struct {
  Player& enemy;
  int turns;
} chase{enemies[3], 0};
bn::optional<Player> some{{{9, 10}}, true};
bn::optional<Player> none{{{9, 10}}, false};
bn::unique_ptr<Player> owned{&enemies[2]};
struct Rope {
  char knots;
  struct {
    int turns;
  } coil;
  Player ends[2];
  const int* anchor;
  void (*on_cut)();
  Rope* next;
} rope{3, {40}, {{1, 2}, {3, 4}}, &enemies[0].x, nullptr, &rope};
bn::vector<Player, 3> party{{&enemies[1], 2, 3}};
volatile int ticks;
volatile int vblanks;

extern "C" __attribute__((used)) void on_vblank() {
  volatile int room[4];
  room[1] = vblanks;
  vblanks = room[1] + 1;
}

namespace game {
__attribute__((noinline)) int update() {
  static int calls = 100;
  KEEP(calls);
  return ++calls;
}

__attribute__((noinline)) void draw(int layer) { KEEP(layer); }
__attribute__((noinline)) void draw(char letter) { KEEP(letter); }

__attribute__((always_inline)) inline void always_inlined() { KEEP(hero); }
__attribute__((always_inline)) inline void partly_inlined() { KEEP(secret); }
}  // namespace game

void (*volatile indirect)() = game::partly_inlined;

__attribute__((noinline)) void keep_globals() {
  KEEP(Hero::made);
  KEEP(enemies);
  KEEP(grid);
  KEEP(packed);
  KEEP(current);
  KEEP(nobody);
  KEEP(wild);
  KEEP(second);
  KEEP(number);
  KEEP(chase);
  KEEP(some);
  KEEP(none);
  KEEP(owned);
  KEEP(rope);
  KEEP(party);
  game::always_inlined();
  game::partly_inlined();
  game::draw(left(ticks) + right());
  game::draw('a');
  indirect();
}

__attribute__((noinline)) void bonus_round() {
  Player guest{-1, 64};
  KEEP(guest);
  wait_for_vblank();
  KEEP(guest);
}

int main() {
  keep_globals();
  wait_for_vblank();
  Player player{0, 1000};
  // clang-format off
  static __typeof__(player)* volatile watched_player; watched_player = &player;
  // clang-format on
  for (;;) {
    const int fleeting = game::update();
    player.x = fleeting;
    player.y += 3;
    KEEP(player);
    ticks = ticks + 1;
    thumb_library_call(game::update);
    if (ticks == 3) bonus_round();
    wait_for_vblank();
  }
}
