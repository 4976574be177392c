#pragma once

// These functions read and write the syntax of a `.replay` file. They open no other file.

#include <cstddef>
#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "tools/formats/replay_head.h"

namespace framelock::formats {

inline constexpr int replay_version = 1;

// Hands each step to `sink` as it is read.
ReplayHead parse_replay(std::istream& text, const std::filesystem::path& path,
                        const StepSink& sink);

// Reads no further than the first step, and requires no particular line.
ReplayHead parse_replay_head(std::istream& text, const std::filesystem::path& path);

struct SetupFile {
  std::vector<Step> steps;
  ReplayHead::Reference before;  // its own `setup` line
  // This is the first line that only a test may have, such as an `expect`. Those are left out.
  std::size_t test_line = 0;
};

// Parses a set-up, which has `setup`, input, `wait` and `set` lines. A single column of buttons
// applies to every player. `game` and `players` lines are ignored.
SetupFile parse_setup(std::istream& text, const std::filesystem::path& path, int player_count);

// Returns an input line, without its newline.
std::string format_hold(const Hold& hold, int player_count);

// Returns a step's line, without its newline. A recorded hash gives "".
std::string format_step(const Step& step, int player_count);

}  // namespace framelock::formats
