#include "tools/formats/condition.h"

#include <fmt/core.h>

#include <array>

#include "tools/formats/column.h"
#include "tools/formats/error.h"
#include "tools/formats/text.h"

namespace framelock::formats {
namespace {

constexpr std::array<std::string_view, 6> op_names{"==", "!=", "<=", ">=", "<", ">"};
constexpr std::string_view op_symbols = "=!<>";

// Takes a prefix such as `p2.` off `name`.
std::size_t take_seat(std::string_view& name, int player_count) {
  const std::size_t dot = name.find('.');
  if (dot == std::string_view::npos || to_lower(name[0]) != 'p') return 0;
  const auto player = parse_integer(name.substr(1, dot - 1));
  if (!player || *player < 1 || *player > player_count) {
    throw InputError(fmt::format("there is no player {} among {}", quote(name.substr(0, dot)),
                                 counted(static_cast<std::size_t>(player_count), "player")));
  }
  name.remove_prefix(dot + 1);
  return static_cast<std::size_t>(*player - 1);
}

}  // namespace

Condition Condition::parse(std::string_view text, int player_count) {
  const std::size_t op_begin = text.find_first_of(op_symbols);
  const std::size_t op_end = text.find_first_not_of(op_symbols, op_begin);
  if (op_end == std::string_view::npos) {
    throw InputError(fmt::format("{} is not COLUMN OP VALUE, such as x > 100", quote(text)));
  }
  const std::string_view op_text = text.substr(op_begin, op_end - op_begin);
  const auto op = find_name(op_names, op_text);
  if (!op) {
    throw InputError(fmt::format("unknown comparison {}; use == != < <= > or >=", quote(op_text)));
  }
  std::string_view name = trim(text.substr(0, op_begin));
  Condition condition{.seat = take_seat(name, player_count), .op = static_cast<Op>(*op)};
  condition.column = find_column(name);
  condition.value = parse_cell(condition.column, trim(text.substr(op_end)));

  const sim::Field& field = columns[condition.column];
  const bool is_ordered =
      field.kind == sim::Field::Kind::count || field.kind == sim::Field::Kind::length;
  if (!is_ordered && condition.op != Op::equal && condition.op != Op::unequal) {
    throw InputError(fmt::format("{} can only be compared with == or !=", field.name));
  }
  return condition;
}

std::int64_t Condition::actual(const sim::World& world, std::int32_t scale) const {
  if (column < first_field_column) return row_of(world, seat, scale)[column];
  const sim::Field& field = columns[column];
  return sim::shown_value(field, field.read(world.players[seat]), scale);
}

bool Condition::holds(const sim::World& world, std::int32_t scale) const {
  const std::int64_t now = actual(world, scale);
  switch (op) {
    case Op::equal: return now == value;
    case Op::unequal: return now != value;
    case Op::less_or_equal: return now <= value;
    case Op::greater_or_equal: return now >= value;
    case Op::less: return now < value;
    case Op::greater: return now > value;
  }
  return false;
}

std::string Condition::subject() const {
  const std::string_view name = columns[column].name;
  return seat == 0 ? std::string(name) : fmt::format("p{}.{}", seat + 1, name);
}

std::string Condition::text() const {
  return fmt::format("{} {} {}", subject(), op_names[static_cast<std::size_t>(op)],
                     format_cell(column, value));
}

}  // namespace framelock::formats
