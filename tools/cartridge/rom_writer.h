#pragma once

// A ROM image is the built-in program with packs appended.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "client-gba/format/cartridge.h"
#include "tools/cartridge/art/art.h"
#include "tools/formats/owned_pack.h"

namespace framelock::cartridge {

// These throw if the games are more than a cartridge holds.
std::vector<std::uint8_t> assemble_rom(gba::ContentsHeader header,
                                       std::span<const formats::OwnedPack> games,
                                       std::span<const std::uint8_t> attachment,
                                       const art::Art& art = {});
std::vector<std::uint8_t> game_rom(std::span<const formats::OwnedPack> games, gba::Boot boot,
                                   std::size_t first_game = 0, const art::Art& art = {});

std::vector<std::uint8_t> error_rom(std::string_view message);

}  // namespace framelock::cartridge
