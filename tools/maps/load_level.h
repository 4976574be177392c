#pragma once

#include <filesystem>

#include "tools/formats/level.h"

namespace framelock::maps {

// Loads a `.level` file, or a Tiled or LDtk map, by its ending. A map's warnings go to standard
// error from here, once each in a process, so that no command can fail to give them.
formats::LevelFile load_level(const std::filesystem::path& path);

}  // namespace framelock::maps
