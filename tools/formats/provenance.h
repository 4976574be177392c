#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/rules.h"

namespace framelock::formats {

inline constexpr int trace_version = 1;

// Records what a trace was made from, as in its leading `#` lines. Missing parts are empty. It is
// kept as text, so that a golden with keys unknown to this build still opens.
struct Provenance {
  std::string model;                                        // or `game`, for a user's own
  std::vector<std::pair<std::string, std::string>> values;  // a number, a word or the key followed
  std::string level;                                        // a digest of the tiles
  std::string start;                                        // as in a replay
  std::string setup;                                        // these three are digests
  std::string inputs;
  std::string code;
  std::string emulator;  // mGBA's version, for a ROM

  static Provenance of(const sim::Rules& rules, int player_count);

  // Reads the text after a `#`. Ordinary comments are ignored.
  void read_line(std::string_view line);
  std::string lines() const;

  bool operator==(const Provenance&) const = default;
};

std::string format_digest(std::uint32_t digest);
std::string digest_of(std::string_view bytes);
std::string digest_of(const sim::Level& level);

// Returns text such as "24 128", or "24 128 | 40 128" for two players.
std::string format_starts(const sim::Rules& rules, int player_count);

}  // namespace framelock::formats
