#pragma once

// Levels made with the LDtk editor: `world.ldtk`, `world.ldtk#LEVEL`, or a `.ldtkl`.

#include <filesystem>
#include <functional>

#include "tools/maps/map.h"

namespace framelock::maps::ldtk {

bool is_map(const std::filesystem::path& path);

Map read_map(const std::filesystem::path& path, const FileSource& files);

// Parses a file once, and visits each of its levels. A level is skipped if reading or visiting it
// throws InputError.
void for_each_level(const std::filesystem::path& file, const FileSource& files,
                    const std::function<void(const Map&)>& visit);

}  // namespace framelock::maps::ldtk
