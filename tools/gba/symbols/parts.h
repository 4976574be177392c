#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/gba/symbols/global.h"
#include "tools/gba/symbols/watch.h"

namespace framelock::symbols {

// One number that a line of [watch] names.
struct Part {
  std::string suffix;  // such as ".dash.timer" or "[2].x"; empty if the line names one number
  Watch watch;
  std::optional<Global> global = {};  // if the compiler may keep it in a register
};

// A member that cannot be given as columns.
struct Obstacle {
  std::string name;  // as `except` takes it; empty if it is the whole watch
  std::string why;
};

struct Parts {
  std::vector<Part> parts;  // in the order of their declarations
  std::vector<Obstacle> obstacles = {};
  bool is_cut_short = false;  // there are more parts than were asked for
};

}  // namespace framelock::symbols
