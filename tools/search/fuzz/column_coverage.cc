#include "tools/search/fuzz/column_coverage.h"

#include <fmt/core.h>

#include "tools/base/text.h"

namespace framelock::search {

ColumnCoverage::ColumnCoverage(const machines::Playhead& playhead, const formats::Condition& never)
    : clauses_(playhead.bind(never)), was_read_(clauses_.size()) {}

void ColumnCoverage::note(const machines::Playhead& playhead) {
  for (std::size_t i = 0; i < clauses_.size(); ++i) {
    if (!was_read_[i] && clauses_[i].can_judge(playhead.read(clauses_[i].subject())))
      was_read_[i] = true;
  }
}

std::optional<std::string> ColumnCoverage::complaint() const {
  for (std::size_t i = 0; i < clauses_.size(); ++i) {
    if (was_read_[i]) continue;
    return printable(
        fmt::format("{} could not be read on any frame, so {} was never checked; mend its watch, "
                    "or give a set-up that plays on until the game has made it",
                    clauses_[i].clause().subject, formats::format_condition(clauses_)));
  }
  return std::nullopt;
}

}  // namespace framelock::search
