#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/scratch.h"
#include "tools/verify/play.h"

namespace framelock::testing {

// A folder with a game file for one of the programs.
class RomGame {
 public:
  // `head` is lines above [watch], and `tail` lines after its own watches.
  static RomGame walker(std::string_view build = "O2", std::string_view head = "",
                        std::string_view tail = "");
  static RomGame link();

  machines::Playable load(std::string_view lines, const std::vector<std::string>& sets = {}) const;
  verify::Playthrough play(std::string_view lines, const std::vector<std::string>& sets = {}) const;

  // The rows, without the trace's head. The replay must be sound.
  std::string rows(std::string_view lines, const std::vector<std::string>& sets = {}) const;

  // What loading or playing it is refused with.
  std::string error(std::string_view lines = "1 -") const;

  Scratch scratch;

 private:
  RomGame(std::string_view game_file, std::string_view setup);
};

// What went wrong, or "sound".
std::string outcome(const verify::Playthrough& playthrough);

std::string path_of_build(std::string_view name);

}  // namespace framelock::testing
