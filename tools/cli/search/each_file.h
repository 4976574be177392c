#pragma once

// For a command that does one job on each of several files.

#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "tools/cli/command.h"

namespace framelock::cli {

// Where each input's replay goes: with one input to `output` itself, unless that is a folder, and
// else to NAME.replay in that folder. All are empty if `output` is. Throws if two would be one.
std::vector<std::filesystem::path> outputs_for(std::span<const std::filesystem::path> inputs,
                                               const std::filesystem::path& output);

// With several, each has its name printed first, and bad input in one does not stop the rest.
// Returns the worst result.
Exit for_each_file(std::span<const std::filesystem::path> inputs, std::string_view success,
                   const std::function<Exit(std::size_t)>& job);

}  // namespace framelock::cli
