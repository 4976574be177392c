#pragma once

// The syntax of a `.replay` file. It opens no other file.

#include <cstddef>
#include <filesystem>
#include <istream>
#include <string>

#include "tools/formats/replay.h"

namespace framelock::formats {

inline constexpr int replay_version = 1;

// The lines that stand before the first input.
struct ReplayHead {
  struct Reference {
    std::string text;
    std::size_t line = 0;
  };

  Reference level;
  Reference tuning;
  Starts starts;
  int player_count = 1;
};

// Hands each step to `sink` as it is read.
ReplayHead parse_replay(std::istream& text, const std::filesystem::path& path,
                        const StepSink& sink);

// An input line, without its newline.
std::string format_hold(const Hold& hold, int player_count);

}  // namespace framelock::formats
