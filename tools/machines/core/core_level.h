#pragma once

#include <string>
#include <vector>

#include "sim/core/framelock_core.h"
#include "tools/formats/level.h"
#include "tools/machines/kinds.h"

namespace framelock::machines {

// A level as a core is given it. It points into `source`, which must outlive it.
class CoreLevel {
 public:
  explicit CoreLevel(const GameSource& source);
  CoreLevel(const CoreLevel&) = delete;
  CoreLevel& operator=(const CoreLevel&) = delete;

  // Returns a FramelockLevel and all that it points to, with offsets from its start in place of
  // pointers.
  std::vector<std::uint8_t> image() const;

  // These are for a golden's head. Each is empty if the level has none.
  std::string starts() const { return formats::format_starts(starts_); }
  std::string digest() const;

 private:
  formats::Starts starts_;
  std::vector<std::vector<FramelockPoint>> paths_;
  std::vector<FramelockObject> objects_;
  FramelockLevel view_{};
};

}  // namespace framelock::machines
