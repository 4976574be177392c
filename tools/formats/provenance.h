#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/rules.h"

namespace framelock::formats {

inline constexpr int trace_version = 1;

// What a trace was made from, as its leading `#` lines record it. Parts that it lacks are empty.
// It is kept as text, so that a golden with keys unknown to this build still opens.
struct Provenance {
  std::string model;
  std::vector<std::pair<std::string, std::string>> values;  // a number, or the key followed
  std::string level;                                        // a digest of the tiles
  std::string start;                                        // as in a replay
  std::string inputs;                                       // a digest

  static Provenance of(const sim::Rules& rules, int player_count, std::uint32_t inputs_digest);

  // Takes in what follows a `#`. Other comments are passed over.
  void read_line(std::string_view line);
  std::string lines() const;

  bool operator==(const Provenance&) const = default;
};

// "24 128", or "24 128 | 40 128" for two players.
std::string format_starts(const sim::Rules& rules, int player_count);

}  // namespace framelock::formats
