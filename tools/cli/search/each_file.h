#pragma once

// These serve the commands that take several files, and write a replay for each.

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "tools/cli/command.h"

namespace framelock::cli {

// Returns where each input's replay goes: `output` itself for one input, unless it is a folder, and
// else NAME.replay in that folder. All are empty if `output` is. Throws if two collide.
std::vector<std::filesystem::path> outputs_for(std::span<const std::filesystem::path> inputs,
                                               const std::filesystem::path& output);

// Runs `job` on each input, and returns the worst result. With several inputs, each has its name
// printed first, and bad input in one does not stop the rest.
Exit for_each_file(std::span<const std::filesystem::path> inputs, std::string_view success,
                   const std::function<Exit(std::size_t)>& job);

}  // namespace framelock::cli
