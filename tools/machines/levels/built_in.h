#pragma once

// The levels that are built into the programs.

#include <span>
#include <string_view>

#include "tools/formats/level.h"

namespace framelock::levels {

// Each has its name as its path. The level for a newcomer is first.
std::span<const formats::LevelFile> built_in();

// Returns null if there is none.
const formats::LevelFile* built_in_named(std::string_view name);

}  // namespace framelock::levels
