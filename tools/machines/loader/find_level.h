#pragma once

#include <filesystem>
#include <string_view>

#include "tools/machines/levels/built_in.h"

namespace framelock::levels {

struct Found {
  formats::LevelFile level;
  std::filesystem::path file = {};  // empty if it is built in
};

// Returns the level in that file or, if there is no such file, the built-in level of that name.
Found find(std::string_view reference);

}  // namespace framelock::levels
