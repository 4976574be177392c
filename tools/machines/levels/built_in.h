#pragma once

// The levels that are built into the programs.

#include <filesystem>
#include <span>
#include <string_view>

#include "tools/formats/level.h"

namespace framelock::levels {

// Each has its name as its path. The one for a newcomer is first.
std::span<const formats::LevelFile> built_in();

// Null if there is none.
const formats::LevelFile* built_in_named(std::string_view name);

struct Found {
  formats::LevelFile level;
  std::filesystem::path file = {};  // empty if it is built in
};

// The level in that file or, if there is no such file, the built-in one of that name.
Found find(std::string_view reference);

}  // namespace framelock::levels
