#pragma once

#include <filesystem>
#include <span>

#include "tools/search/repair/repair.h"

namespace framelock::search {

// Copies a replay's text to `output` with new frame counts. Every other byte stays, except for a
// `game`, `level`, `tuning`, `save` or `key` line that would not lead to the same game from there.
void write_retimed(const formats::Replay& replay, std::span<const Retiming> changes,
                   const std::filesystem::path& output);

}  // namespace framelock::search
