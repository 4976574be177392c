#pragma once

#include <initializer_list>
#include <string>
#include <utility>

#include "tests/tools/gba/emulator/rom_file.h"
#include "third_party/catch2.h"
#include "tools/gba/emulator/console_group.h"

namespace framelock::emulator {

// One of the programs here, which stands at a read of its keys. It takes its orders from the first
// words of slow RAM.
class Ticking {
 public:
  static constexpr std::uint32_t orders = 0x0200'0000;

  explicit Ticking(const std::string& name, std::uint32_t frames_per_tick = 1)
      : group(
            std::vector<ConsoleGroup::Seat>{{rom_file("tests/tools/gba/emulator/" + name + ".gba"),
                                             {.sync = {SyncRule::Kind::keys}},
                                             frames_per_tick}}) {
    tick();
  }

  static void give(Console& console, std::initializer_list<std::uint32_t> words) {
    for (std::uint32_t address = orders; const std::uint32_t word : words) {
      for (int shift = 0; shift < 32; shift += 8) console.poke(address++, word >> shift & 0xFF);
    }
  }

  void tick(std::initializer_list<std::uint32_t> words = {}) {
    give(group[0], words);
    bool may_tick = true;
    const auto keypad = [&](std::size_t) {
      return std::exchange(may_tick, false) ? std::optional<Buttons>(0) : std::nullopt;
    };
    while (group.run_frame(keypad) && !group.failure()) continue;
    REQUIRE_FALSE(group.failure());
  }

  std::uint32_t word(std::uint32_t index) const { return group[0].read(orders + 4 * index, 4); }

  ConsoleGroup group;
};

}  // namespace framelock::emulator
