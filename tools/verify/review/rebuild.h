#pragma once

// These find what a new build of a ROM has changed, beyond its traces. All text is safe to print.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "tools/machines/loader/loader.h"
#include "tools/observe/build.h"
#include "tools/search/feel/describe.h"

namespace framelock::review {

// One replay in both builds.
struct BuildPair {
  machines::Playable old;
  machines::Playable now;
  bool has_moved = false;
};

// Lines in a row that the replays ran in the old build, and none runs in the new one.
struct LostLines {
  std::string place;  // such as "source/player.c:40-43"
  std::string function;
  std::string source;   // of the first line; empty if it is outside the project or has changed
  std::string old_run;  // such as "wall.replay, frame 48"
  std::size_t count = 0;
};

// `pairs` share one new ELF.
std::vector<LostLines> find_lost_lines(std::span<const BuildPair> pairs, int jobs);

// The cycles are those of the function's own code and of the libraries that it calls, in a mean
// frame of the replay in which it grew most.
struct SlowerFunction {
  std::string name;
  std::uint64_t before = 0;
  std::uint64_t now = 0;
  std::string replay;
};

// The worst comes first.
std::vector<SlowerFunction> find_slower_functions(std::span<const BuildPair> pairs, int jobs);

struct Rebuild {
  struct Feel {
    std::string game_file;
    std::vector<search::FeelRow> measures;  // none if either build cannot be measured
  };

  static Rebuild of(std::span<const BuildPair> pairs, observe::OldBuild& old,
                    machines::Loader& loader, int jobs);

  std::vector<Feel> feels;
  std::vector<LostLines> lost_lines;
  std::vector<SlowerFunction> slower_functions;
};

}  // namespace framelock::review
