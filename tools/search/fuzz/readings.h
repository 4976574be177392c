#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "tools/machines/playhead.h"

namespace framelock::search {

// Which columns of a `never` have had a value. One that always reads `-` was never checked. Threads
// may share it.
class Readings {
 public:
  // The playhead must outlive it.
  Readings(const machines::Playhead& playhead, const formats::Condition& never);

  // After a frame.
  void note(const machines::Playhead& playhead);

  // What to tell the user, if a column has had no value yet.
  std::optional<std::string> complaint() const;

 private:
  formats::BoundCondition clauses_;
  std::vector<std::atomic<bool>> was_read_;  // of each
};

}  // namespace framelock::search
