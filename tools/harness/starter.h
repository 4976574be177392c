#pragma once

#include <filesystem>
#include <vector>

namespace framelock::harness {

// Writes a level, a tuning, replays with their goldens and a CI workflow, and returns their paths.
// If any of them exists, it throws and writes nothing.
std::vector<std::filesystem::path> write_starter(const std::filesystem::path& folder);

}  // namespace framelock::harness
