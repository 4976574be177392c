#pragma once

// The levels that are built into the programs.

#include <filesystem>
#include <span>
#include <string_view>

#include "tools/formats/level.h"

namespace framelock::levels {

// Each has its name as its path. The level for a newcomer is first.
std::span<const formats::LevelFile> built_in();

// Returns null if there is none.
const formats::LevelFile* built_in_named(std::string_view name);

struct Found {
  formats::LevelFile level;
  std::filesystem::path file = {};  // empty if it is built in
};

// Returns the level in that file or, if there is no such file, the built-in level of that name.
Found find(std::string_view reference);

}  // namespace framelock::levels
