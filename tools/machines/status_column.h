#pragma once

#include <cstddef>
#include <vector>

#include "tools/formats/condition.h"
#include "tools/machines/game.h"

namespace framelock::machines {

class Playhead;

// The `status` column that a game file's [status] makes out of a machine's own columns.
class StatusColumn {
 public:
  // Throws InputError at the line of a condition that makes no sense for these columns.
  StatusColumn(const formats::Columns& own, const Traits& traits);
  StatusColumn(const StatusColumn&) = delete;
  StatusColumn& operator=(const StatusColumn&) = delete;

  // Returns the machine's columns, with `status` as the last that is traced.
  const formats::Columns& columns() const { return columns_; }

  sim::Status of(std::size_t seat, const Playhead& playhead) const;

 private:
  struct Test {
    sim::Status status;
    formats::BoundCondition condition;
  };

  formats::Columns columns_;
  std::vector<std::vector<Test>> tests_;  // for each seat; the first that holds decides
};

}  // namespace framelock::machines
