#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "tools/base/error.h"
#include "tools/observe/lines_run.h"
#include "tools/verify/progress.h"

namespace framelock::search {

// Says how to play a suite of a ROM.
struct PlayOptions {
  int player = 0;  // from 1, or 0 if none was chosen
  int jobs = 0;
  verify::ProgressSink on_progress = {};
};

// Holds what one replay has run, or else the start-up and set-ups that come before it.
struct PlayedLines {
  std::size_t replay = 0;
  bool is_setup = false;
  std::vector<observe::LinesRun> by_seat = {};
  // Either of these has ended the play early.
  std::optional<machines::Fault> fault = {};
  std::optional<InputError> error = {};
};

using LineTableOf = std::function<const symbols::LineTable&(std::size_t replay)>;

// Plays each replay, and the set-up of the first replay of each game. `take` is given one result at
// a time, in any order.
void play_for_lines(std::span<const machines::Playable> replays, const LineTableOf& table_of,
                    const PlayOptions& options,
                    const std::function<void(const PlayedLines&)>& take);

}  // namespace framelock::search
