#pragma once

#include <filesystem>
#include <string>

namespace framelock::inspect {

// Returns the text of a game file at `path` for this ELF or .gba, filled in as far as the ROM
// allows. Throws InputError if the ROM is neither.
std::string first_game_file(const std::filesystem::path& rom, const std::filesystem::path& path);

}  // namespace framelock::inspect
