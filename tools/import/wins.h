#pragma once

#include <string>
#include <vector>

#include "sim/world.h"

namespace framelock::importer {

// A condition for each player who has won, so that a recording keeps its intent through a retune.
inline std::vector<std::string> expects_of_wins(const sim::World& world) {
  std::vector<std::string> conditions;
  for (std::size_t seat = 0; seat < world.player_count; ++seat) {
    if (world.players[seat].status != sim::Status::won) continue;
    const std::string player = seat == 0 ? "" : "p" + std::to_string(seat + 1) + ".";
    conditions.push_back(player + "status == won");
  }
  return conditions;
}

}  // namespace framelock::importer
