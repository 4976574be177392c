#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace framelock::art {

// Returns the title in capitals. Throws if the menu lacks room for it or the font a character.
std::string checked_title(std::string_view typed);

// Puts as much of the title as fits in a cartridge's header, and updates the header's checksum.
void name_cartridge(std::span<std::uint8_t> rom, std::string_view title);

}  // namespace framelock::art
