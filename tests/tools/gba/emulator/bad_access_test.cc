#include "tests/tools/gba/emulator/ticking.h"

namespace framelock::emulator {
namespace {

// These follow accesses.c.
enum Kind : std::uint32_t {
  load = 1,
  store,
  store_from_ram,
  dma,
  sound_dma,
  cpu_set,
  unpack,
  mix_as_maxmod
};
constexpr std::uint32_t function_word = 4;

constexpr std::uint32_t good = 0x0200'1000;

struct Order {
  Kind kind;
  std::uint32_t size;
  std::uint32_t from;
  std::uint32_t to;
};

void make(Ticking& game, const Order& order) {
  game.tick({order.kind, order.size, order.from, order.to});
}

TEST_CASE("an access that the hardware ignores is counted, and blamed on the game's instruction") {
  const auto [order, count] = GENERATE(table<Order, std::uint32_t>({
      {{load, 1, 0, good}, 1},
      {{load, 2, 6, good}, 1},
      {{load, 4, 0x40, good}, 1},
      {{load, 4, 0x0100'0000, good}, 1},
      {{load, 2, 0xFFFF'FFF0, good}, 1},
      {{store, 1, good, 3}, 1},
      {{store, 2, good, 0}, 1},
      {{store, 4, good, 0x1000'0000}, 1},
      {{store, 1, good, 0x0800'0101}, 1},  // the ROM
      {{store, 2, good, 0x0800'0000}, 1},
      {{store, 4, good, 0x0A00'0100}, 1},
      {{store, 1, good, 0x0700'0001}, 1},  // OAM
      {{store, 1, good, 0x0601'0000}, 1},  // sprite tiles
      {{dma, 2, good, 0x20}, 4},
      {{dma, 2, 0, good}, 1},
      {{cpu_set, 2, good, 0x20}, 4},
      {{cpu_set, 4, 0, good}, 1},
      {{unpack, 4, 0, good}, 1},
      {{mix_as_maxmod, 2, good, 0x0100'0000}, 1},
  }));
  CAPTURE(order.kind, order.size, order.from, order.to);
  Ticking game("accesses");
  make(game, order);
  CHECK(game.group.bad_accesses(0) == count);
  const BadAccess access = game.group.first_bad_access(0).value();
  CHECK(access.is_store == (order.to != good));
  CHECK(access.address == (access.is_store ? order.to : order.from));
  CHECK(access.size == order.size);
  constexpr std::uint32_t max_function_bytes = 64;
  CHECK(access.pc - game.word(function_word) < max_function_bytes);
  if (order.kind == cpu_set) CHECK(game.group[0].read(access.pc, 2) == 0xDF0B);
}

TEST_CASE("what games do on purpose is no bad access") {
  const Order order = GENERATE(values<Order>({
      {store, 2, good, 0x0800'00C4},  // a clock's pins
      {store, 1, good, 0x0800'00C6},
      {store, 1, good, 0x0E00'5555},  // save chips
      {store, 2, good, 0x0D00'0000},
      {load, 1, 0x0E00'0000, good},
      {store, 2, good, 0x04FF'F780},  // debug ports
      {load, 2, 0x04FF'F780, good},
      {store, 4, good, 0x04FF'FA10},
      {store, 2, good, 0x09FE'2FFE},
      {store, 2, good, 0x09FD'0000},
      {store, 2, good, 0x0400'0800},  // slow RAM's wait states
      {store, 4, good, 0x0400'0058},  // an unused register
      {store, 2, good, 0x09FF'FFFE},  // flash carts
      {store_from_ram, 2, good, 0x0800'0AAA},
      {load, 4, 0x08F0'0000, good},   // past the ROM's end
      {store, 1, good, 0x0600'0000},  // a background's tiles
      {sound_dma, 4, 0, good},
      {mix_as_maxmod, 2, good, 0},
  }));
  CAPTURE(order.kind, order.size, order.from, order.to);
  Ticking game("accesses");
  make(game, order);
  CHECK(game.group.bad_accesses(0) == 0);
  CHECK_FALSE(game.group.first_bad_access(0));
}

TEST_CASE("the last tick with a bad access gives its first, also from a snapshot") {
  Ticking game("accesses");
  make(game, {store_from_ram, 2, good, 0x0800'0100});
  make(game, {cpu_set, 2, good, 0x20});
  make(game, {load, 4, good, good});
  Bytes saved;
  game.group.save(saved);

  Ticking restored("accesses");
  ByteView snapshot = saved;
  restored.group.load(snapshot);
  CHECK(restored.group.bad_accesses(0) == 5);
  CHECK(restored.group.first_bad_access(0).value().address == 0x20);
  CHECK(restored.group.first_bad_access(0) == game.group.first_bad_access(0));
}

TEST_CASE("a call of the BIOS and a DMA have the return address of the function that began them") {
  Ticking game("accesses");
  make(game, {load, 4, 0, good});
  const std::uint32_t in_main = game.group.first_bad_access(0).value().lr;
  make(game, {GENERATE(cpu_set, dma), 2, good, 0x20});
  const BadAccess access = game.group.first_bad_access(0).value();
  CHECK(access.is_store);
  CHECK(access.lr == in_main);
}

TEST_CASE("the host's own bad accesses are not the game's") {
  Ticking game("accesses");
  game.group.run_frame([&](std::size_t) {
    game.group[0].poke(0, 1);
    return Buttons{0};
  });
  CHECK(game.group.ticks(0) > 1);
  CHECK(game.group.bad_accesses(0) == 0);
}

}  // namespace
}  // namespace framelock::emulator
