#pragma once

// Maps made with Tiled or LDtk. A path here may end in `#LEVEL`.

#include <filesystem>

#include "tools/formats/level.h"
#include "tools/maps/map.h"
#include "tools/maps/marks_file.h"
#include "tools/maps/scenery.h"

namespace framelock::maps {

bool is_map(const std::filesystem::path& path);

// These also read the marks.toml in the map's folder and Tiled's project, if there are any.
formats::LevelFile load_map(const std::filesystem::path& path);
Scenery load_scenery(const std::filesystem::path& path);

// The ending of each path says what form its file has.
Map read_map(const std::filesystem::path& path, const FileSource& files,
             const std::filesystem::path& tiled_project = {});

}  // namespace framelock::maps
