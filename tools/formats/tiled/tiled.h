#pragma once

// Maps made with the Tiled editor.

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "tools/formats/level.h"

namespace framelock::formats::tiled {

bool is_map(const std::filesystem::path& path);

LevelFile load_map(const std::filesystem::path& path);

// Gives the bytes of an external tileset, or throws InputError.
using TilesetSource = std::function<std::string(const std::filesystem::path&)>;

// The ending of each path says whether it is XML or JSON.
LevelFile parse_map(std::string_view bytes, const std::filesystem::path& path,
                    const TilesetSource& tilesets);

}  // namespace framelock::formats::tiled
