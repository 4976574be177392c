#pragma once

// These make a route out of a replay that the user has played. Only its inputs are used, on the
// game that is given, so its `set` lines, keys and tuning have no part in a win.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

#include "tools/search/budget.h"
#include "tools/search/reuse/trial.h"

namespace framelock::search {

struct ReuseOptions {
  std::optional<formats::Condition> goal = {};  // by default, status == won
  // These two limit only the retiming.
  Budget budget = {};
  std::uint64_t retiming_frames = 20'000'000;
};

struct Reuse {
  std::filesystem::path replay;   // the one that won, or else the likeliest
  Trial trial;                    // if none won, that replay's as it is
  bool is_retimed = false;        // or, if none won, whether that was tried
  bool leaves_out_lines = false;  // it has `set` or `key` lines
  std::uint64_t frames_played = 0;
};

// Tries the replay as it is, and then retimed. Throws InputError.
Reuse reuse_replay(const machines::GamePointer& game, const formats::Replay& replay,
                   const ReuseOptions& options);

// Tries the likely winners as they are, then a few of them retimed, and then the rest. It stops at
// the first win, and returns nothing if no replay can be played. `start` is a playhead of the
// game, which may be played if it is still at frame 0.
std::optional<Reuse> reuse_any(const machines::GamePointer& game, machines::Playhead& start,
                               std::span<const std::filesystem::path> replays,
                               const ReuseOptions& options);

}  // namespace framelock::search
