#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace framelock::verify {

// NAME.golden.csv, beside NAME.replay.
std::filesystem::path golden_path(const std::filesystem::path& replay);

struct Suite {
  std::vector<std::filesystem::path> replays;  // sorted, each once
  std::vector<std::filesystem::path> checks;   // likewise
  std::vector<std::filesystem::path> orphans;  // goldens with no replay
  // Those of every shard, so that what a check makes of them is the same in any.
  std::vector<std::filesystem::path> all_replays;

  // The replays and the checks, sorted together.
  std::vector<std::filesystem::path> tests() const;
};

// Folders are searched for .replay, .match and .check files, leaving out hidden ones. Any other
// path is taken for a replay, so that its error stands among the results.
Suite list_suite(std::span<const std::filesystem::path> paths);

// The same, but it throws if there is nothing to test.
Suite find_suite(std::span<const std::filesystem::path> paths);

// One of several equal parts of a suite.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;

  // I/N, counting from 1. Part 0 is part N, so that counting from 0 also covers all.
  static Shard parse(std::string_view text);

  Suite select(const Suite& whole) const;
};

}  // namespace framelock::verify
