#pragma once

// Levels made with the LDtk editor: `world.ldtk`, `world.ldtk#LEVEL`, or a `.ldtkl`.

#include <filesystem>

#include "tools/formats/maps/map.h"

namespace framelock::formats::ldtk {

bool is_map(const std::filesystem::path& path);

maps::Map read_map(const std::filesystem::path& path, const maps::FileSource& files);

}  // namespace framelock::formats::ldtk
