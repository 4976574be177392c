#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/formats/key.h"
#include "tools/report/explain.h"

namespace framelock::crosscheck {

struct Verdict {
  std::filesystem::path path;
  std::optional<std::string> error = {};    // the replay is unreadable
  std::optional<std::string> failure = {};  // the ROM and the host disagree
  std::uint32_t model_index = 0;
  std::size_t frames = 0;
};

// Checks each replay in a console of its own, on up to `jobs` threads.
std::vector<Verdict> verify(std::span<const std::filesystem::path> replays,
                            formats::Overrides overrides, int jobs);

report::Tally print_verdicts(std::span<const Verdict> verdicts);

}  // namespace framelock::crosscheck
