#include "tools/search/solve/goal.h"

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::search {
namespace {

bool is_win(const formats::Columns& columns, const formats::BoundClause& clause) {
  return clause.subject().column == columns.status && clause.subject().seat == 0 &&
         clause.clause().op == formats::Clause::Op::equal &&
         machines::status_named(clause.clause().value) == sim::Status::won;
}

}  // namespace

Goal::Goal(const machines::Playhead& start, const std::optional<formats::Condition>& condition) {
  const formats::Columns& columns = start.columns();
  if (condition) {
    clauses_ = start.bind(*condition);
    needs_win_ =
        std::ranges::any_of(clauses_, [&](auto& clause) { return is_win(columns, clause); });
    find_deadline(columns.find("won_frame"));
  } else if (!columns.status || columns[*columns.status].choices.empty()) {
    throw InputError(start.traits().file,
                     "it has no column status that can be won, so say what the goal is: "
                     "--goal 'x > 200', or in a check: beatable x > 200");
  }
}

void Goal::find_deadline(std::optional<std::size_t> won_frame_column) {
  using enum formats::Clause::Op;
  for (const formats::BoundClause& each : clauses_) {
    const auto [seat, column] = each.subject();
    const formats::Clause& clause = each.clause();
    const bool is_clock = column == formats::frame_column || column == won_frame_column;
    const bool is_now = column == formats::frame_column || (is_clock && needs_win_ && seat == 0);
    if (is_now && (clause.op == less || clause.op == less_or_equal)) {
      const double last = parse_number(clause.value).value_or(0) - (clause.op == less ? 1 : 0);
      deadline_ = static_cast<std::uint32_t>(
          std::clamp<double>(last, 0, deadline_.value_or(formats::max_replay_frames)));
    } else {
      without_deadline_.clauses.push_back(clause);
      rewards_waiting_ = rewards_waiting_ || is_clock;
    }
  }
  if (!deadline_) without_deadline_ = {};
}

}  // namespace framelock::search
