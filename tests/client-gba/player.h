#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tools/cartridge/probe_reader.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/cartridge/rom_writer.h"
#include "tools/gba/emulator/console.h"

namespace framelock::testing {

// A flat run to a goal, which takes about two seconds.
inline constexpr std::string_view sprint =
    "....................\n"
    "....................\n"
    ".1.2.3.4...........G\n"
    "####################\n";

// The same with nothing to end it.
inline constexpr std::string_view yard =
    "....................\n"
    "....................\n"
    ".1.2.3.4............\n"
    "####################\n";

cartridge::RomReplay random_script(const formats::OwnedPack& game, int player_count,
                                   std::size_t frames, std::uint32_t seed);

// Someone with a console in their hands. Buttons are written as in a replay.
struct Player {
  explicit Player(emulator::Bytes rom, const emulator::Console::Options& options = {});

  Player& hold(int frames, std::string_view buttons = "-");
  Player& hold(sim::Pad pad);  // for one frame
  Player& tap(std::string_view buttons) { return hold(3, buttons).hold(3); }

  // Throws if it never shows.
  Player& wait_for(gba::Screen screen, std::string_view buttons = "-");

  const gba::Probe& probe() const { return cartridge::probe_of(console); }
  const sim::World& world() const { return worlds.back(); }

  emulator::Console console;
  cartridge::WorldFeed feed;
  std::vector<sim::World> worlds;  // of the latest game, by frame, unless it is `platformer`'s
  sim::AnyWorld latest;
};

}  // namespace framelock::testing
