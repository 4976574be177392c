#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace framelock::starter {

// A path within the folder, and the file's text.
using Files = std::vector<std::pair<std::filesystem::path, std::string>>;

inline constexpr std::string_view workflow_path = ".github/workflows/framelock.yml";

// Each kind of starter has a CI workflow too. This has a level, a tuning and two replays.
Files built_in_files();

// A small game in C, with a Makefile, a game file, and replays with their goldens.
Files core_files(const std::filesystem::path& folder);

// The same as a Python program.
Files program_files();

// A game file in `folder` for the user's ELF or .gba, and a replay that jumps and walks.
Files rom_files(const std::filesystem::path& rom, const std::filesystem::path& folder);

// Returns whether the workflow names a repository and a commit from which CI can build framelock.
bool can_ci_fetch_this_build();

// The top of the git repository that holds the folder, or else the folder itself.
std::filesystem::path repository_top(const std::filesystem::path& folder);

// Returns the paths that it wrote. If any of them exists, it throws and writes nothing. Replays of
// the built-in physics are blessed.
std::vector<std::filesystem::path> write(const std::filesystem::path& folder, const Files& files);

}  // namespace framelock::starter
