#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/world.h"

namespace framelock::formats {

// Returns a condition for each winner, so that a recording still checks the win after a retune.
inline std::vector<std::string> expects_of_wins(
    std::size_t seats, const std::function<sim::Status(std::size_t)>& status_of) {
  std::vector<std::string> conditions;
  for (std::size_t seat = 0; seat < seats; ++seat) {
    if (status_of(seat) != sim::Status::won) continue;
    const std::string player = seat == 0 ? "" : "p" + std::to_string(seat + 1) + ".";
    conditions.push_back(player + "status == won");
  }
  return conditions;
}

}  // namespace framelock::formats
