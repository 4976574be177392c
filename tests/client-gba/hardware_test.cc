// What a real console or a flash cart may do, and mGBA does not.

// First, or mGBA's other headers lay their structs out differently from the library.
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/io.h>

#include "tests/client-gba/player.h"
#include "tests/support/scene.h"
#include "third_party/catch2.h"
#include "tools/cartridge/crosscheck/rom_check.h"
#include "tools/cartridge/rom_replay.h"

namespace framelock::emulator {
namespace {

constexpr std::string_view hall = "..............\n.1.2.3.4......\n##############\n";
constexpr std::uint32_t waitcnt_address = 0x0400'0204;

decltype(ARMMemory::load32) sound_load = nullptr;

// It loses a bit of some words whenever the first wait states are not the slowest.
std::uint32_t load_from_slow_cart(ARMCore* cpu, std::uint32_t address, int* cycles) {
  const bool is_hurried =
      (reinterpret_cast<GBA*>(cpu->master)->memory.io[REG_WAITCNT / 2] & 0x1C) != 0;
  const bool slips = is_hurried && address >= BASE_CART0 && address % 512 == 256;
  return sound_load(cpu, address, cycles) ^ (slips ? 4 : 0);
}

TEST_CASE("the ROM takes the fast wait states only from a cartridge that keeps up") {
  const bool is_slow = GENERATE(false, true);
  const cartridge::RomReplay script =
      testing::random_script(testing::game_of(hall, "friction"), 1, 60, 1);
  crosscheck::RomCheck check(script);
  ARMMemory& memory = static_cast<ARMCore*>(check.console().core().cpu)->memory;
  if (is_slow) sound_load = std::exchange(memory.load32, load_from_slow_cart);
  CHECK(check.finish().value_or("none") == "none");
  CHECK(check.console().read(waitcnt_address, 2) == (is_slow ? 0x4003 : 0x4317));
}

TEST_CASE("the game code tells a flash cart that the save is SRAM") {
  CHECK(cartridge::error_rom("any").at(0xAC) == '2');
}

TEST_CASE("link play recovers from an error bit that stays set until the port is reset") {
  const int players = GENERATE(2, 4);
  const cartridge::RomReplay script =
      testing::random_script(testing::game_of(hall, "friction"), players, 200, 1);
  crosscheck::RomCheck check(script);
  check.cable().set_drop_percent(5);
  check.cable().keep_errors();
  CHECK(check.finish().value_or("none") == "none");
}

}  // namespace
}  // namespace framelock::emulator
