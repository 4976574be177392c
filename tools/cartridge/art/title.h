#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace framelock::art {

// In capitals. Throws if the menu has no room for it, or its font lacks a character.
std::string checked_title(std::string_view typed);

// Puts as much as fits in a cartridge's header, and mends that header's checksum.
void name_cartridge(std::span<std::uint8_t> rom, std::string_view title);

}  // namespace framelock::art
