#pragma once

#include <filesystem>

#include "tools/formats/key.h"
#include "tools/formats/replay.h"

namespace framelock::formats {

// Reads a replay with its level and tuning. Any fault in them throws here, before a frame is
// played.
Replay load_replay(const std::filesystem::path& path, Overrides overrides = {});

}  // namespace framelock::formats
