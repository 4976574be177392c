#pragma once

// ROM images: the built-in program, with packs appended.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "client-gba/format/cartridge.h"
#include "client-gba/format/probe.h"
#include "tools/formats/owned_pack.h"
#include "tools/formats/replay.h"

namespace framelock::cartridge {

// A replay with its inputs laid out by frame.
struct Reel {
  formats::OwnedPack game;
  int player_count = 1;
  std::vector<sim::Pads> pads;

  static Reel of(const formats::Replay& replay);

  // What a seat's keypad holds when the ROM reads it now.
  sim::Pad next_pad(const gba::Probe& probe, std::size_t seat) const {
    const bool due = probe.games_started > 0 && probe.pads_taken < pads.size();
    return due ? pads[probe.pads_taken][seat] : sim::Pad{};
  }
};

// Throws if the games are more than a cartridge holds.
std::vector<std::uint8_t> game_rom(std::span<const formats::OwnedPack> games, gba::Boot boot,
                                   std::size_t first_game = 0);

// It plays the script, and compares its own hashes with those that the host works out here.
std::vector<std::uint8_t> replay_rom(const Reel& script);

std::vector<std::uint8_t> error_rom(std::string_view message);

}  // namespace framelock::cartridge
