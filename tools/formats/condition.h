#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/column.h"

namespace framelock::formats {

// COLUMN OP VALUE as it was written, such as `x > 100` or `p2.status == won`.
struct Clause {
  enum class Op : std::uint8_t { equal, unequal, less_or_equal, greater_or_equal, less, greater };

  std::string subject;
  Op op = Op::equal;
  std::string value;

  Clause opposite() const;
  std::string text() const;
};

// Clauses joined by `and`.
struct Condition {
  std::vector<Clause> clauses;

  static Condition parse(std::string_view text);

  std::string text() const;
};

// `COLUMN = VALUE`, as a clause that holds once the value is written.
Clause parse_assignment(std::string_view text);

// One seat's value in one column: `x`, or `p2.x`.
struct Subject {
  std::size_t seat = 0;
  std::size_t column = 0;

  // Throws if the game has no such column or player.
  static Subject find(std::string_view name, const Columns& columns, int player_count);

  // What `find` reads back.
  std::string text(const Columns& columns) const;
};

// A clause made ready for one game, to be tried often. Values compare as a trace shows them.
class BoundClause {
 public:
  // Throws unless the clause makes sense for that column. `columns` must outlive it.
  BoundClause(const Clause& clause, const Columns& columns, int player_count);

  Subject subject() const { return subject_; }
  const Clause& clause() const { return clause_; }  // spelt as a trace would

  // False for a value that reads `-`, unless the clause compares with `-`.
  bool can_judge(Value value) const {
    return is_about_unreadable_ ||
           (value.word != nullptr ? *value.word != "-" : value.raw != Value::unreadable);
  }

  // What cannot be judged does not hold.
  bool holds(Value value) const;

  // How far the value is from one that would do. 0 if it holds, and 1 if there is no telling.
  double shortfall(Value value) const;

 private:
  // Of those that fit in 32 bits.
  struct Raws {
    std::int64_t begin = 0;
    std::int64_t end = 0;
  };
  static Raws raws_shown_as(const Column& column, double number);

  Subject subject_;
  const Column* column_;
  Clause clause_;
  std::optional<std::int64_t> raw_;  // if the two compare so
  std::optional<Integer> whole_;     // or so
  std::optional<Raws> shown_so_;     // or so
  double number_ = 0;
  bool is_about_unreadable_;
};

using BoundCondition = std::vector<BoundClause>;

BoundCondition bind(const Condition& condition, const Columns& columns, int player_count);

// Spelt as a trace would.
std::string format_condition(const BoundCondition& condition);

}  // namespace framelock::formats
