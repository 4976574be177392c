#pragma once

// Maps made with the Tiled editor.

#include <filesystem>

#include "tools/maps/map.h"

namespace framelock::maps::tiled {

bool is_map(const std::filesystem::path& path);

// The ending of each path says whether it is XML or JSON. `project` is a .tiled-project, or empty.
Map read_map(const std::filesystem::path& path, const FileSource& files,
             const std::filesystem::path& project);

}  // namespace framelock::maps::tiled
