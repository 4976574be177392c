#include "tools/formats/condition.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/cell.h"

namespace framelock::formats {
namespace {

using Op = Clause::Op;

constexpr std::array<std::string_view, 6> op_names{"==", "!=", "<=", ">=", "<", ">"};
constexpr std::string_view op_symbols = "=!<>";

// Returns the subject, the operator and the value.
std::array<std::string_view, 3> split_clause(std::string_view text, std::string_view form) {
  const std::size_t begin = text.find_first_of(op_symbols);
  const std::size_t end = text.find_first_not_of(op_symbols, begin);
  if (end == std::string_view::npos) {
    throw InputError(fmt::format("{} is not {}", quote(text), form));
  }
  return {trim(text.substr(0, begin)), text.substr(begin, end - begin), trim(text.substr(end))};
}

// Finds the first `word` that stands after a blank as a word of its own, outside quotes.
std::size_t find_word(std::string_view text, std::string_view word) {
  bool is_quoted = false;
  for (std::size_t at = 1, end = at + word.size(); end <= text.size(); ++at, ++end) {
    is_quoted = is_quoted != (text[at - 1] == '"');
    if (!is_quoted && is_blank(text[at - 1]) &&
        equal_ignoring_case(text.substr(at, word.size()), word) &&
        (end == text.size() || is_blank(text[end]))) {
      return at;
    }
  }
  return std::string_view::npos;
}

Clause parse_clause(std::string_view text) {
  const auto [subject, symbols, value] = split_clause(text, "COLUMN OP VALUE, such as x > 100");
  const auto op = find_name(op_names, symbols);
  if (!op) {
    throw InputError(fmt::format("unknown comparison {}; use == != < <= > or >=", quote(symbols)));
  }
  if (without_quotes(value) == value && value.find_first_of(op_symbols) != std::string_view::npos) {
    throw InputError(fmt::format("{} has two comparisons; join them with 'and'", quote(text)));
  }
  // A column of words would take it all for one word, which != never fails on.
  if (find_word(value, "or") != std::string_view::npos) {
    throw InputError(fmt::format(
        "{} has an 'or', which conditions lack; put a word with blanks in quotes", quote(text)));
  }
  return {std::string(subject), static_cast<Op>(*op), std::string(without_quotes(value))};
}

template <class Number>
bool compare(Number now, Op op, Number wanted) {
  switch (op) {
    case Op::equal: return now == wanted;
    case Op::unequal: return now != wanted;
    case Op::less_or_equal: return now <= wanted;
    case Op::greater_or_equal: return now >= wanted;
    case Op::less: return now < wanted;
    case Op::greater: return now > wanted;
  }
  return false;
}

bool is_ordering(Op op) { return op != Op::equal && op != Op::unequal; }

// Returns the 2 of `p2.x`.
std::optional<std::int64_t> player_in(std::string_view name) {
  const std::size_t dot = name.find('.');
  if (dot == std::string_view::npos || to_lower(name[0]) != 'p') return std::nullopt;
  return parse_integer(name.substr(1, dot - 1));
}

// A watch of a struct that is named `p2` has columns such as `p2.x`.
void check_is_unambiguous(std::string_view name, const Columns& columns, int player_count) {
  const std::int64_t player = player_in(name).value_or(1);
  if (player < 2 || player > player_count || !columns.find(name)) return;
  const std::string_view own = name.substr(name.find('.') + 1);
  if (!columns.find(own)) return;
  throw InputError(fmt::format("{} is both a column and player {}'s {}; rename that column",
                               quote(name), player, quote(own)));
}

}  // namespace

Clause Clause::opposite() const {
  constexpr std::array opposites{Op::unequal,          Op::equal,        Op::greater, Op::less,
                                 Op::greater_or_equal, Op::less_or_equal};
  return {subject, opposites[static_cast<std::size_t>(op)], value};
}

std::string Clause::text() const {
  const bool is_plain = !value.empty() && value.find_first_of(" \t#=!<>") == std::string::npos;
  return fmt::format("{} {} {}", subject, op_names[static_cast<std::size_t>(op)],
                     is_plain ? value : '"' + value + '"');
}

Condition Condition::parse(std::string_view text) {
  Condition condition;
  for (;;) {
    const std::size_t at = find_word(text, "and");
    condition.clauses.push_back(parse_clause(trim(text.substr(0, at))));
    if (at == std::string_view::npos) return condition;
    text.remove_prefix(at + 3);
  }
}

std::string Condition::text() const {
  std::string text;
  for (const Clause& clause : clauses) text += (text.empty() ? "" : " and ") + clause.text();
  return text;
}

Clause parse_assignment(std::string_view text) {
  constexpr std::string_view form = "COLUMN = VALUE, such as x = 120";
  const auto [subject, symbols, value] = split_clause(text, form);
  if (symbols != "=") throw InputError(fmt::format("{} is not {}", quote(text), form));
  return {std::string(subject), Op::equal, std::string(value)};
}

Subject Subject::find(std::string_view name, const Columns& columns, int player_count) {
  if (const auto column = columns.find(name)) return {0, *column};
  const auto player = player_in(name);
  if (!player) return {0, columns.index_of(name)};
  const std::size_t dot = name.find('.');
  if (*player < 1 || *player > player_count) {
    throw InputError(fmt::format("there is no player {} among {}", quote(name.substr(0, dot)),
                                 counted(static_cast<std::size_t>(player_count), "player")));
  }
  return {static_cast<std::size_t>(*player - 1), columns.index_of(name.substr(dot + 1))};
}

std::string Subject::text(const Columns& columns) const {
  return seat == 0 ? columns[column].name : fmt::format("p{}.{}", seat + 1, columns[column].name);
}

// A search tests clauses on every frame, and rounding each value would take a tenth of its time.
BoundClause::RawRange BoundClause::raws_shown_as(const Column& column, double number) {
  const auto first_not = [&](auto is_before) {
    std::int64_t low = INT32_MIN;
    for (std::int64_t high = std::int64_t{INT32_MAX} + 1; low < high;) {
      const std::int64_t middle = std::midpoint(low, high);
      if (is_before(column.number({middle}), number)) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  };
  return {first_not(std::less()), first_not(std::less_equal())};
}

BoundClause::BoundClause(const Clause& clause, const Columns& columns, int player_count)
    : subject_(Subject::find(clause.subject, columns, player_count)),
      column_(&columns[subject_.column]),
      clause_(clause),
      is_about_unreadable_(clause.value == "-") {
  using enum Column::Kind;
  check_is_unambiguous(clause.subject, columns, player_count);
  const Column& column = *column_;
  clause_.subject = subject_.text(columns);
  if (is_ordering(clause.op) && (column.kind == choice || column.kind == buttons)) {
    throw InputError(fmt::format("{} can only be compared with == or !=", column.name));
  }
  if (column.kind == word) {
    if (is_ordering(clause.op)) number_ = column.parse_shown(clause.value);
  } else if (clause.value == "-" && column.kind != buttons && !is_ordering(clause.op)) {
    raw_ = Value::unreadable;
  } else {
    clause_.value = column.respelt(clause.value);
    if (column.kind == whole) {
      whole_ = column.parse_whole(clause.value);
    } else if (column.kind == choice || column.kind == buttons) {
      raw_ = column.nearest_raw(clause.value);
    } else {
      number_ = column.parse_shown(clause.value);
      if (column.kind == fraction && !column.is_unsigned64 && !std::isnan(number_))
        raw_range_ = raws_shown_as(column, number_);
    }
  }
}

bool BoundClause::holds(Value value) const {
  if (!can_judge(value)) return false;
  const Op op = clause_.op;
  if (value.word != nullptr && !is_ordering(op)) {
    const bool is_same =
        equal_ignoring_case(*value.word, clause_.value) || same_cell(*value.word, clause_.value);
    return is_same == (op == Op::equal);
  }
  if (whole_) return compare(column_->integer(value).value_or(0), op, *whole_);
  if (raw_) return compare(value.raw, op, *raw_);
  if (raw_range_ && value.word == nullptr && std::in_range<std::int32_t>(value.raw)) {
    const int order = value.raw < raw_range_->begin ? -1 : value.raw < raw_range_->end ? 0 : 1;
    return compare(order, op, 0);
  }
  const auto now = column_->number(value);
  return now && compare(*now, op, number_);
}

double BoundClause::shortfall(Value value) const {
  if (holds(value)) return 0;
  const auto now = column_->number(value);
  const auto wanted = parse_number(clause_.value);
  const bool is_measured = now && wanted && std::isfinite(*now) && clause_.op != Op::unequal;
  return is_measured ? std::abs(*now - *wanted) : 1;
}

BoundCondition bind(const Condition& condition, const Columns& columns, int player_count) {
  BoundCondition bound;
  for (const Clause& clause : condition.clauses) bound.emplace_back(clause, columns, player_count);
  return bound;
}

BoundCondition bind_to_seat(Condition condition, const Columns& columns, int player_count,
                            std::size_t seat) {
  for (Clause& clause : condition.clauses) {
    if (const auto column = columns.find(clause.subject))
      clause.subject = Subject{seat, *column}.text(columns);
  }
  return bind(condition, columns, player_count);
}

std::string format_condition(const BoundCondition& condition) {
  Condition spelt;
  for (const BoundClause& each : condition) spelt.clauses.push_back(each.clause());
  return spelt.text();
}

}  // namespace framelock::formats
