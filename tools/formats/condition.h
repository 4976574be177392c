#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/column.h"

namespace framelock::formats {

// A clause is COLUMN OP VALUE as it was written, such as `x > 100` or `p2.status == won`.
struct Clause {
  enum class Op : std::uint8_t { equal, unequal, less_or_equal, greater_or_equal, less, greater };

  std::string subject;
  Op op = Op::equal;
  std::string value;

  Clause opposite() const;
  std::string text() const;
};

// A condition is one or more clauses joined by `and`.
struct Condition {
  std::vector<Clause> clauses;

  static Condition parse(std::string_view text);

  std::string text() const;
};

// Parses `COLUMN = VALUE` into a clause that holds once the value is written.
Clause parse_assignment(std::string_view text);

// A subject is one seat's value in one column, such as `x` or `p2.x`.
struct Subject {
  std::size_t seat = 0;
  std::size_t column = 0;

  // Throws if the game has no such column or player.
  static Subject find(std::string_view name, const Columns& columns, int player_count);

  // Returns a name that `find` reads back.
  std::string text(const Columns& columns) const;
};

// Binds a clause to one game's columns for fast testing. Values compare as a trace shows them.
class BoundClause {
 public:
  // Throws unless the clause makes sense for that column. `columns` must outlive it.
  BoundClause(const Clause& clause, const Columns& columns, int player_count);

  Subject subject() const { return subject_; }
  const Clause& clause() const { return clause_; }  // spelt as a trace would

  // Returns false for a value that reads `-`, unless the clause compares with `-`.
  bool can_judge(Value value) const {
    return is_about_unreadable_ ||
           (value.word != nullptr ? *value.word != "-" : value.raw != Value::unreadable);
  }

  // Returns false for a value that cannot be judged.
  bool holds(Value value) const;

  // Returns how far the value is from satisfying the clause: 0 if it does, and 1 if unknown.
  double shortfall(Value value) const;

 private:
  // This is the range of 32-bit raw values that a trace shows as one number.
  struct RawRange {
    std::int64_t begin = 0;
    std::int64_t end = 0;
  };
  static RawRange raws_shown_as(const Column& column, double number);

  Subject subject_;
  const Column* column_;
  Clause clause_;
  // The clause's value is held in whichever of these forms suits the column.
  std::optional<std::int64_t> raw_;
  std::optional<Integer> whole_;
  std::optional<RawRange> raw_range_;
  double number_ = 0;
  bool is_about_unreadable_;
};

using BoundCondition = std::vector<BoundClause>;

BoundCondition bind(const Condition& condition, const Columns& columns, int player_count);

// Works like `bind`, but a clause that names no player is about `seat`.
BoundCondition bind_to_seat(Condition condition, const Columns& columns, int player_count,
                            std::size_t seat);

// Returns the condition with its names and values spelt as in a trace.
std::string format_condition(const BoundCondition& condition);

}  // namespace framelock::formats
