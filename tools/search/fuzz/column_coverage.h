#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "tools/machines/playhead.h"

namespace framelock::search {

// Records which columns of a `never` have had a value. A column that always reads `-` was never
// checked. Threads may share it.
class ColumnCoverage {
 public:
  // The playhead must outlive it.
  ColumnCoverage(const machines::Playhead& playhead, const formats::Condition& never);

  // Call this after each frame.
  void note(const machines::Playhead& playhead);

  // Returns a message for the user if a column has had no value yet.
  std::optional<std::string> complaint() const;

 private:
  formats::BoundCondition clauses_;
  std::vector<std::atomic<bool>> was_read_;  // of each
};

}  // namespace framelock::search
