#pragma once

// A ROM image is the built-in program with packs appended.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "client-gba/format/cartridge.h"
#include "tools/cartridge/art/art.h"
#include "tools/cartridge/rom_replay.h"

namespace framelock::cartridge {

// Throws if the games are more than a cartridge holds.
std::vector<std::uint8_t> game_rom(std::span<const formats::OwnedPack> games, gba::Boot boot,
                                   std::size_t first_game = 0, const art::Art& art = {});

// This ROM starts the replay's game at once, and gives every button of its keypad to the physics.
std::vector<std::uint8_t> keypad_rom(const RomReplay& replay);

// This ROM plays the replay, and compares its own hashes with those that the host works out here.
std::vector<std::uint8_t> replay_rom(const RomReplay& replay, const art::Art& art = {});

std::vector<std::uint8_t> error_rom(std::string_view message);

}  // namespace framelock::cartridge
