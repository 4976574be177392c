#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/formats/replay_writer.h"
#include "tools/search/budget.h"
#include "tools/search/lines/line_set.h"
#include "tools/verify/progress.h"

namespace framelock::search {

// Says which lines count.
struct LineScope {
  bool with_libraries = false;
  std::vector<std::filesystem::path> excluded = {};  // source files and folders
};

struct GrowthOptions {
  static constexpr std::uint64_t usual_frames = 60'000;

  std::uint64_t seed = 1;
  std::uint64_t frames = usual_frames;  // of random play; shrinking takes more
  LineScope scope = {};
  Budget budget = {};
  // This may end the random play before the budget's time, so as to leave some for shrinking.
  std::function<bool()> may_explore = [] { return true; };
  verify::ProgressSink on_progress = [](std::string_view) {};
};

// A replay that runs new lines, or else one that makes the game fail.
struct GrownReplay {
  std::string name;  // for its file, with no ending
  formats::ReplayDraft draft;
  LineSet new_lines = {};
  std::string failure = {};  // it is safe to print
};

struct Growth {
  std::vector<GrownReplay> replays;
  std::size_t line_count = 0;
  std::size_t lines_run_before = 0;
  std::uint64_t frames = 0;
};

// Searches onward from the replays for inputs that run lines which none of them runs. They must all
// play one build. The result depends on neither the threads nor any clock but the budget's. Throws
// InputError.
Growth grow(std::span<const machines::Playable> replays, const GrowthOptions& options);

}  // namespace framelock::search
