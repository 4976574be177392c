#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace framelock::starter {

// Each entry is a path within the folder, and the file's text.
using Files = std::vector<std::pair<std::filesystem::path, std::string>>;

inline constexpr std::string_view workflow_path = ".github/workflows/framelock.yml";

// Returns a level, a tuning and two replays. Every kind of starter also has a CI workflow.
Files built_in_files();

// Returns a small game in C, with a Makefile, a game file, and replays with their goldens.
Files core_files(const std::filesystem::path& folder);

// Returns a small game in Python, with a game file, and a replay with its golden.
Files program_files();

// Returns the starter files for the user's ELF or .gba, with `game_file` as their game.toml.
Files rom_files(const std::filesystem::path& rom, std::string game_file);

// Returns whether the workflow names a repository and a commit from which CI can build framelock.
bool can_ci_fetch_this_build();

// Returns the top of the git repository that holds the folder, or else the folder itself.
std::filesystem::path repository_top(const std::filesystem::path& folder);

// Returns the paths that it wrote. If any of them exists, it throws and writes nothing. Replays of
// the built-in physics are blessed.
std::vector<std::filesystem::path> write(const std::filesystem::path& folder, const Files& files);

}  // namespace framelock::starter
