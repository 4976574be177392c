#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace framelock::starter {

// A path within the folder, and the file's text.
using Files = std::vector<std::pair<std::filesystem::path, std::string>>;

// A level, a tuning, two replays and a CI workflow.
Files built_in_files();

// A small game in C, with a Makefile, a game file, and replays with their goldens.
Files core_files();

// The same as a Python program.
Files program_files();

// A game file in `folder` for the user's ELF or .gba, and a replay that jumps and walks.
Files rom_files(const std::filesystem::path& rom, const std::filesystem::path& folder);

// Returns the paths that it wrote. If any of them exists, it throws and writes nothing. Replays of
// the built-in physics are blessed.
std::vector<std::filesystem::path> write(const std::filesystem::path& folder, const Files& files);

}  // namespace framelock::starter
