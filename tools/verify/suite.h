#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace framelock::verify {

// Returns NAME.golden.csv, beside NAME.replay.
std::filesystem::path golden_path(const std::filesystem::path& replay);

// Returns NAME.golden.png, beside NAME.replay.
std::filesystem::path screen_golden_path(const std::filesystem::path& replay);

struct Suite {
  std::vector<std::filesystem::path> replays;  // sorted, each once
  std::vector<std::filesystem::path> checks;   // sorted, each once
  std::vector<std::filesystem::path> orphans;  // goldens with no replay
  // These come from every shard, so that a check's result is the same in any shard.
  std::vector<std::filesystem::path> all_replays;

  // Returns the replays and the checks, sorted together.
  std::vector<std::filesystem::path> tests() const;
};

// Folders are searched for .replay, .match and .check files, leaving out hidden ones. Any other
// path is taken for a replay, so that its error stands among the results.
Suite list_suite(std::span<const std::filesystem::path> paths);

// Calls list_suite, and throws if there is nothing to test.
Suite find_suite(std::span<const std::filesystem::path> paths);

// Names one of several equal parts of a suite.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;

  // Parses I/N, counting from 1. Part 0 is part N, so that counting from 0 also covers all parts.
  static Shard parse(std::string_view text);

  Suite select(const Suite& whole) const;
};

}  // namespace framelock::verify
