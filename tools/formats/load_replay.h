#pragma once

#include <filesystem>

#include "tools/formats/key.h"
#include "tools/formats/replay.h"

namespace framelock::formats {

// Reads a replay, with the level and tuning of built-in physics. Any fault in them throws here. A
// game file is only named.
Replay load_replay(const std::filesystem::path& path, Overrides overrides = {});

}  // namespace framelock::formats
