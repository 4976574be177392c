#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/base/error.h"
#include "tools/machines/loader/loader.h"
#include "tools/observe/build.h"
#include "tools/search/lines/suite_lines.h"

namespace framelock::inspect {

// Those of a suite's replays that play on a console.
struct RomSuite {
  // A game as its replays find it: with one set-up, and one value of each key.
  struct Start {
    machines::GamePointer game;
    std::size_t build = 0;
  };

  struct Replay {
    machines::Playable playable;
    std::size_t start = 0;
  };

  // Says why a replay was not played to its end. It has an error or a fault.
  struct Trouble {
    std::filesystem::path path;
    std::optional<InputError> error = {};
    std::optional<machines::Fault> fault = {};
  };

  // It throws InputError if the command cannot use that game.
  using Check = std::function<void(const observe::Build&)>;

  // Keeps the order of the paths. A replay that cannot be loaded is among the troubles.
  static RomSuite load(std::span<const std::filesystem::path> paths, machines::Loader& loader,
                       int jobs, const Check& check);

  std::deque<observe::Build> builds;  // one for each ELF
  std::vector<Start> starts;
  std::vector<Replay> replays;
  std::vector<std::filesystem::path> skipped;  // as they name no game with a ROM
  std::vector<Trouble> troubles;
};

using PlayOptions = search::PlayOptions;

}  // namespace framelock::inspect
