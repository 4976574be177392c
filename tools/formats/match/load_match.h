#pragma once

#include <filesystem>

#include "tools/formats/key.h"
#include "tools/formats/replay.h"

namespace framelock::formats {

// A server's recording as a replay. It is read once, so the file may still be growing.
Replay load_match(const std::filesystem::path& path, Overrides overrides);

}  // namespace framelock::formats
