#pragma once

// Looks at the other files in and above a map's folder.

#include <filesystem>
#include <span>

#include "tools/maps/map.h"
#include "tools/maps/marks_file.h"

namespace framelock::maps {

// Returns the `.tiled-project` in the map's folder, or else in the nearest one above it within its
// repository. Returns an empty path if there is none.
std::filesystem::path find_tiled_project(const std::filesystem::path& map);

// Throws unless each of these rules matches something in a map of its file's folder.
void check_rules_match(const MarksFile& marks, std::span<const Rule* const> rules,
                       const FileSource& files);

}  // namespace framelock::maps
