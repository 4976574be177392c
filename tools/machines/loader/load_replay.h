#pragma once

#include <filesystem>

#include "tools/formats/key.h"
#include "tools/formats/replay_head.h"

namespace framelock::machines {

// Reads a replay, with the level and tuning of built-in physics, and throws on any mistake in them.
// It does not open a game file.
formats::Replay load_replay(const std::filesystem::path& path, formats::Overrides overrides = {});

// Reads what the head of the file at `path` names.
formats::Scenario scenario_of(const formats::ReplayHead& head, const std::filesystem::path& path,
                              formats::Overrides overrides);

}  // namespace framelock::machines
