#pragma once

#include <filesystem>
#include <string>

namespace framelock::inspect {

// The text of a game file at `path` for this ELF or .gba, with what can be told from it filled in.
// Throws InputError if it is neither.
std::string first_game_file(const std::filesystem::path& rom, const std::filesystem::path& path);

}  // namespace framelock::inspect
