#pragma once

// What lies round a map on the disk.

#include <filesystem>
#include <span>

#include "tools/maps/map.h"
#include "tools/maps/marks_file.h"

namespace framelock::maps {

// The `.tiled-project` in the map's folder, or else in the nearest one above it within its
// repository. Empty if there is none.
std::filesystem::path find_tiled_project(const std::filesystem::path& map);

// Throws unless each of these rules matches something in a map of its file's folder.
void check_rules_match(const MarksFile& marks, std::span<const Rule* const> rules,
                       const FileSource& files);

}  // namespace framelock::maps
