#pragma once

// The syntax of a `.replay` file. It opens no other file.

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

// Reads no further than the first step, and asks for no line to be there.
ReplayHead parse_replay_head(std::istream& text, const std::filesystem::path& path);

// A game's set-up: input, `wait` and `set` lines. One column of buttons is every player's. `game`
// and `players` lines are passed over.
std::vector<Step> parse_setup(std::istream& text, const std::filesystem::path& path,
                              int player_count);

// An input line, without its newline.
std::string format_hold(const Hold& hold, int player_count);

// Any line that follows the head, likewise. A recorded hash has none.
std::string format_step(const Step& step, int player_count);

}  // namespace framelock::formats
