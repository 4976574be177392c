#pragma once

#include <filesystem>

#include "tools/formats/key.h"
#include "tools/formats/replay_head.h"

namespace framelock::formats {

// Reads a replay, with the level and tuning of built-in physics. Any fault in them throws here. A
// game file is only named.
Replay load_replay(const std::filesystem::path& path, Overrides overrides = {});

// The same for what the head of the file at `path` names.
Scenario scenario_of(const ReplayHead& head, const std::filesystem::path& path,
                     Overrides overrides);

}  // namespace framelock::formats
