#include "tools/formats/column.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/buttons.h"

namespace framelock::formats {
namespace {

constexpr std::array<std::string_view, first_game_column> common_names{"frame", "player",
                                                                       "buttons"};

// Halves round away from zero.
std::string fixed_text(Integer raw, std::uint64_t scale, std::uint64_t steps) {
  const auto size = static_cast<std::uint64_t>(raw < 0 ? -raw : raw);
  const std::uint64_t part = (2 * (size % scale) * steps + scale) / (2 * scale);
  std::string text = (raw < 0 ? "-" : "") + std::to_string(size / scale);
  if (part == 0) return text;
  std::string decimals = std::to_string(steps + part);  // a leading 1 keeps their zeros
  decimals[0] = '.';
  return text.append(decimals, 0, decimals.find_last_not_of('0') + 1);
}

template <class Float>
std::string shortest_text(Float value) {
  if (std::isnan(value)) return "nan";
  const bool is_plain = value == 0 || (std::abs(value) > 1e-7 && std::abs(value) < 1e15);
  std::array<char, 48> text;
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), value == 0 ? Float{0} : value,
                        is_plain ? std::chars_format::fixed : std::chars_format::scientific)
              .ptr};
}

double parse_quantity(const Column& column, std::string_view text) {
  const auto value = parse_number(text);
  constexpr double largest_exact = 1e12;  // when scaled
  const double largest = column.kind == Column::Kind::fraction ? largest_exact : HUGE_VAL;
  if (!value || std::abs(*value) > largest) {
    throw InputError(fmt::format("{} must be a number, not {}", column.name, quote(text)));
  }
  return *value;
}

// Parses an integer, which saturates just past 64 bits.
std::optional<Integer> parse_digits(std::string_view text) {
  if (!parse_integer(text)) return std::nullopt;
  Integer size = 0;
  for (const char c : text) {
    if (c >= '0' && c <= '9') size = std::min(size * 10 + (c - '0'), Integer{1} << 64);
  }
  return text[0] == '-' ? -size : size;
}

std::int64_t parse_choice(const Column& column, std::string_view text) {
  std::vector<std::string_view> names;
  for (const auto& [raw, name] : column.choices) {
    // An exact match comes first, as two names may differ only in case.
    if (name == text) return raw;
    names.emplace_back(name);
  }
  if (const auto index = find_name(names, text)) return column.choices[*index].first;
  // A value with no name is shown as its number.
  if (parse_integer(text)) return static_cast<std::int64_t>(column.parse_whole(text));
  throw InputError(
      fmt::format("unknown {} {}; {}", column.name, quote(text), suggest(text, names)));
}

// Parses an enumerator's value, in decimal or as in 0x1F.
std::optional<std::int64_t> parse_enum_value(std::string_view text) {
  if (!equal_ignoring_case(text.substr(0, 2), "0x")) return parse_integer(text);
  std::uint32_t value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + 2, end, value, 16);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

// Parses NAME or NAME=NUMBER. Any other word is returned whole, as the name.
Column::Choice parse_enumerator(std::string_view word, std::int64_t next) {
  const std::size_t sign = word.find('=');
  if (sign == std::string_view::npos || sign == 0) return {next, std::string(word)};
  const auto raw = parse_enum_value(word.substr(sign + 1));
  if (!raw || *raw < INT32_MIN || *raw > UINT32_MAX) return {next, std::string(word)};
  return {*raw, std::string(word.substr(0, sign))};
}

}  // namespace

void Column::hold_bits(int bits, bool is_signed) {
  is_unsigned64 = bits == 64 && !is_signed;
  if (is_unsigned64) min = std::numeric_limits<std::int64_t>::min();
  if (bits >= 63) return;
  min = is_signed ? -(std::int64_t{1} << (bits - 1)) : 0;
  max = min + (std::int64_t{1} << bits) - 1;
}

std::int64_t Column::steps() const {
  std::int64_t steps = 10'000;
  while (steps < scale) steps *= 10;
  return steps;
}

Value Column::value_of_top_bit() const {
  static const std::string positive = "9223372036854775808";
  static const std::string negative = "-" + positive;
  if (kind == Kind::float64) return {0};  // it is minus zero
  if (kind == Kind::fraction) return {Value::unreadable + 1};
  return {Value::unreadable + 1, is_unsigned64 ? &positive : &negative};
}

std::optional<Integer> Column::integer(Value value) const {
  if (value.word == nullptr && value.raw == Value::unreadable) return std::nullopt;
  const std::int64_t raw = value.word != nullptr ? Value::unreadable : value.raw;
  return is_unsigned64 ? Integer{static_cast<std::uint64_t>(raw)} : Integer{raw};
}

std::string Column::text(Value value) const {
  if (value.word != nullptr) return *value.word;
  if (value.raw == Value::unreadable) return "-";
  switch (kind) {
    case Kind::float32:
      return shortest_text(std::bit_cast<float>(static_cast<std::uint32_t>(value.raw)));
    case Kind::float64: return shortest_text(std::bit_cast<double>(value.raw));
    case Kind::buttons: return format_buttons({static_cast<std::uint16_t>(value.raw)});
    default: break;
  }
  const auto choice = std::ranges::find(choices, value.raw, &Choice::first);
  return choice != choices.end() ? choice->second
                                 : fixed_text(integer(value).value_or(0), scale, steps());
}

std::optional<double> Column::number(Value value) const {
  if (value.word != nullptr) return parse_number(*value.word);
  if (value.raw == Value::unreadable) return std::nullopt;
  const double raw = is_unsigned64 ? static_cast<double>(static_cast<std::uint64_t>(value.raw))
                                   : static_cast<double>(value.raw);
  switch (kind) {
    case Kind::fraction: {
      const auto shown = static_cast<double>(steps());
      return std::round(raw * shown / static_cast<double>(scale)) / shown;
    }
    case Kind::float32: return std::bit_cast<float>(static_cast<std::uint32_t>(value.raw));
    case Kind::float64: return std::bit_cast<double>(value.raw);
    default: return raw;
  }
}

double Column::parse_shown(std::string_view text) const {
  const double value = parse_quantity(*this, text);
  const auto shown = static_cast<double>(steps());
  if (kind == Kind::fraction) return std::round(value * shown) / shown;
  return kind == Kind::float32 ? static_cast<float>(value) : value;
}

Integer Column::parse_whole(std::string_view text) const {
  std::optional<Integer> whole = parse_digits(text);
  if (!whole) {
    const double value = parse_quantity(*this, text);
    if (value != std::floor(value) || std::abs(value) >= 0x1p64) {
      throw InputError(fmt::format("{} must be a whole number, not {}", name, quote(text)));
    }
    whole = static_cast<Integer>(value);
  }
  // A negative value wraps as in C, which is how older goldens write values of 2^63 and more.
  const bool wraps = is_unsigned64 && *whole < 0 && *whole >= INT64_MIN;
  return wraps ? *whole + (Integer{1} << 64) : *whole;
}

std::int64_t Column::nearest_raw(std::string_view text) const {
  switch (kind) {
    case Kind::fraction: {
      const double raw = parse_quantity(*this, text) * static_cast<double>(scale);
      return std::llround(std::clamp(raw, -0x1p62, 0x1p62));
    }
    case Kind::float32: return std::bit_cast<std::uint32_t>(static_cast<float>(parse_shown(text)));
    case Kind::float64: return std::bit_cast<std::int64_t>(parse_shown(text) + 0.0);
    case Kind::choice: return parse_choice(*this, text);
    case Kind::buttons: return parse_buttons(text).bits;
    default: break;
  }
  const Integer whole = parse_whole(text);
  if (!is_unsigned64)
    return static_cast<std::int64_t>(std::clamp<Integer>(whole, INT64_MIN, INT64_MAX));
  if (whole < 0 || whole > UINT64_MAX) {
    throw InputError(fmt::format("{} must be from 0 to {}, not {}", name, UINT64_MAX, quote(text)));
  }
  return static_cast<std::int64_t>(whole);
}

std::string Column::respelt(std::string_view text) const {
  if (kind == Kind::word) return std::string(text);
  return kind == Kind::fraction ? shortest_text(parse_shown(text))
                                : this->text(value_of(nearest_raw(text)));
}

std::vector<Column::Choice> parse_choices(std::string_view text, std::string_view owner) {
  std::vector<Column::Choice> choices;
  std::string names(text);
  std::ranges::replace_if(
      names, [](char c) { return c == ',' || c == '\n' || c == '\r'; }, ' ');
  for (std::string_view rest = trim(names); !rest.empty();) {
    Column::Choice choice =
        parse_enumerator(take_word(rest), choices.empty() ? 0 : choices.back().first + 1);
    const std::string_view name = choice.second;
    const auto refuse = [&](std::string_view why) {
      return InputError(fmt::format("{} has the name {} {}", owner, quote(name), why));
    };
    const auto is_twin = [&](const auto& each) { return equal_ignoring_case(each.second, name); };
    if (std::ranges::any_of(choices, is_twin)) throw refuse("twice");
    if (name.size() > max_name_bytes) {
      throw refuse(fmt::format("of over {} bytes", max_name_bytes));
    }
    // A value with no name is shown as its number.
    if (name.find('=') != std::string_view::npos || parse_number(name)) {
      throw refuse("among its words; give a 32-bit number as in \"idle run=4\", with no blanks");
    }
    choices.push_back(std::move(choice));
  }
  return choices;
}

Column column_of(const sim::StateField& field) {
  using enum Column::Kind;
  return {.name = field.name,
          .kind = field.is_float           ? float32
                  : !field.choices.empty() ? choice
                  : field.is_fraction      ? fraction
                                           : whole,
          .scale = field.scale,
          .choices = field.choices,
          .is_of_world = field.stride == 0,
          .min = field.min,
          .max = field.max,
          .has_stated_scale = true};
}

std::vector<Column> columns_of(std::span<const sim::StateField> fields) {
  std::vector<Column> columns(fields.size());
  std::ranges::transform(fields, columns.begin(), column_of);
  return columns;
}

bool holds_state(std::string_view name) { return !find_name(common_names, name); }

Columns::Columns(std::vector<Column> own, std::vector<Column> untraced)
    : all_{{"frame"}, {"player"}, {"buttons", Column::Kind::buttons}},
      traced_(first_game_column + own.size()) {
  if (own.size() > max_game_columns) {
    throw InputError(
        fmt::format("it has {} columns, and the limit is {}", own.size(), max_game_columns));
  }
  for (const Column& column : all_) by_name_.emplace(column.name, by_name_.size());
  own.insert(own.end(), untraced.begin(), untraced.end());
  for (Column& column : own) {
    if (column.name.empty() || column.name.size() > max_name_bytes ||
        trim(column.name) != column.name || column.name.find('\r') != std::string::npos) {
      throw InputError(fmt::format("the name {} must have 1 to {} bytes, and no blank at an end",
                                   quote(column.name), max_name_bytes));
    }
    if (!by_name_.emplace(lowered(column.name), all_.size()).second) {
      throw InputError(fmt::format(holds_state(column.name)
                                       ? fmt::runtime("two columns are named {}")
                                       : fmt::runtime("every trace has a column {}; rename yours"),
                                   quote(column.name)));
    }
    all_.push_back(std::move(column));
  }
  x = find("x");
  y = find("y");
  vx = find("vx");
  vy = find("vy");
  on_ground = find("on_ground");
  status = find("status");
}

Columns Columns::with(Column last) const {
  std::vector<Column> own(traced().begin() + first_game_column, traced().end());
  own.push_back(std::move(last));
  return Columns(std::move(own), {all_.begin() + std::ssize(traced()), all_.end()});
}

std::vector<std::string> Columns::traced_names() const {
  std::vector<std::string> names;
  for (const Column& column : traced()) names.push_back(column.name);
  return names;
}

std::optional<std::size_t> Columns::find(std::string_view name) const {
  const auto found = by_name_.find(lowered(name));
  const bool is_measured = found != by_name_.end() && all_[found->second].why_unmeasured.empty();
  return is_measured ? std::optional(found->second) : std::nullopt;
}

std::size_t Columns::index_of(std::string_view name) const {
  if (const auto index = find(name)) return *index;
  if (const auto found = by_name_.find(lowered(name)); found != by_name_.end())
    throw InputError(all_[found->second].why_unmeasured);
  throw InputError(
      fmt::format("unknown column {}; {}", quote(name), suggest(name, element_names(all_))));
}

}  // namespace framelock::formats
