#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "tools/machines/playhead.h"

namespace framelock::search {

// Each bit is something that is wanted of a timing besides its expects, and that it has done.
using Score = std::uint64_t;

// Watches one playhead's frames, and scores them.
class Scorer {
 public:
  virtual ~Scorer() = default;

  // This is called when the playhead has gone to another moment.
  virtual void restart() {}
  // Returns the score after a frame, or nothing if the timing is of no more use.
  virtual std::optional<Score> after_frame(Score before) = 0;
};

using ScorerFactory = std::function<std::unique_ptr<Scorer>(machines::Playhead&)>;

}  // namespace framelock::search
