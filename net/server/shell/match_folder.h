#pragma once

#include <filesystem>
#include <string_view>

#include "net/server/outside.h"

namespace framelock::server {

// Creates the folder if need be. Throws std::runtime_error unless files can be made in it.
void prepare_match_folder(const std::filesystem::path& folder);

// The time in UTC, then the room's code.
std::filesystem::path match_path(const std::filesystem::path& folder, std::string_view code);

// Makes a new file. Each append reaches the system at once, so it outlives the process.
Outside::Append create_match_file(const std::filesystem::path& path);

}  // namespace framelock::server
