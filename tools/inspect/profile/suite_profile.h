#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tools/formats/stretch.h"
#include "tools/inspect/suite/rom_suite.h"
#include "tools/observe/profile.h"

namespace framelock::inspect {

// The profiles of a suite's replays, added up. If they play several ELFs, each function's name ends
// in that of its ELF.
struct SuiteProfile {
  struct Cost {
    std::uint64_t own = 0;
    std::uint64_t with_callees = 0;
  };

  struct Replay {
    std::filesystem::path path;
    std::uint32_t first_frame = 1;
    std::vector<std::uint32_t> cpu = {};  // of each frame, in tenths of a percent
  };

  struct WorstFrame : observe::Profile::WorstFrame {
    std::size_t replay = 0;
  };

  // Plays the old build in place of each game, if there is one. Throws InputError if that is of
  // another game.
  static SuiteProfile of(const RomSuite& suite, const PlayOptions& options,
                         formats::Stretch stretch, observe::OldBuild* old = nullptr);

  // This is rounded to the nearest, and needs a frame to have been played.
  std::int64_t per_frame(std::uint64_t sum) const;
  std::map<std::string, Cost> costs() const;
  std::int64_t mean_cpu() const;
  std::int64_t worst_cpu() const { return worst_frames.front().frame.cpu; }
  // Returns what the worst frame leaves, in tenths of a percent. It is negative after an overrun.
  std::int64_t headroom() const { return 1000 - worst_cpu(); }

  std::uint64_t frames = 0;
  std::uint64_t cycles = 0;
  std::map<observe::Profile::Stack, std::uint64_t> stacks;  // which sum to `cycles`
  std::map<std::string, std::string> places;                // such as "player.c:12", by function
  std::vector<Replay> replays;                              // one for each of the suite's
  std::vector<WorstFrame> worst_frames;                     // by `cpu`, the worst first
  std::vector<RomSuite::Trouble> troubles;                  // in playing, and not in loading
};

}  // namespace framelock::inspect
