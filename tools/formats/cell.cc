#include "tools/formats/cell.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "tools/base/text.h"

namespace framelock::formats {
namespace {

// The value is 0.DIGITS times ten to the exponent. A double could confuse two 64-bit hashes.
struct Decimal {
  bool is_negative = false;
  std::string digits;  // with no zero at either end
  std::int64_t exponent = 0;

  bool operator==(const Decimal&) const = default;
};

std::optional<Decimal> parse_decimal(std::string_view text) {
  if (!parse_number(text)) return std::nullopt;
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  Decimal decimal{.is_negative = text[0] == '-'};
  bool is_past_point = false;
  for (const char c : text.substr(0, mark)) {
    is_past_point = is_past_point || c == '.';
    if (c < '0' || c > '9') continue;
    if (c != '0' || !decimal.digits.empty()) decimal.digits += c;
    decimal.exponent += int{!decimal.digits.empty()} - int{is_past_point};
  }
  decimal.digits.erase(decimal.digits.find_last_not_of('0') + 1);
  if (decimal.digits.empty()) return Decimal{};
  if (mark < text.size()) decimal.exponent += parse_integer(text.substr(mark + 1)).value_or(0);
  return decimal;
}

bool starts_like_formula(std::string_view text) {
  return !text.empty() && std::string_view("=+-@'").find(text[0]) != std::string_view::npos;
}

bool needs_quotes(char c) {
  return c == ',' || c == ';' || c == '"' || c == '#' || c == '\t' || c == '\n';
}

}  // namespace

bool same_cell(std::string_view a, std::string_view b) {
  if (a == b) return true;
  if (equal_ignoring_case(a, "true") || equal_ignoring_case(a, "false")) {
    return equal_ignoring_case(a, b);
  }
  const auto number = parse_decimal(a);
  return number && number == parse_decimal(b);
}

std::string escape_cell(std::string_view text) {
  const bool is_guarded = starts_like_formula(text) && text != "-" && !parse_number(text);
  std::string cell = is_guarded ? "'" : "";
  if (std::ranges::none_of(text, needs_quotes)) return cell.append(text);
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return '"' + cell + '"';
}

std::string_view without_guard(std::string_view text) {
  return text.starts_with('\'') && starts_like_formula(text.substr(1)) ? text.substr(1) : text;
}

}  // namespace framelock::formats
