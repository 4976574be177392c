#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace framelock {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 'a' - 'A') : c;
}

constexpr std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return trim_end(text);
}

constexpr std::string_view without_quotes(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::string lowered(std::string_view text);

// Returns the `name` of each element. The views point into `all`.
std::vector<std::string_view> element_names(const auto& all) {
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const auto& each : all) names.emplace_back(each.name);
  return names;
}

// Returns the index of `name` among `names`, in any letter case.
std::optional<std::size_t> find_name(std::span<const std::string_view> names,
                                     std::string_view name);

// Works like `find_name`, but throws "unknown `kind`" with a suggestion if there is no match.
std::size_t index_among(std::span<const std::string_view> names, std::string_view name,
                        std::string_view kind);

// Removes the first blank-separated word from `text`, and returns it.
std::string_view take_word(std::string_view& text);

// Returns the trimmed pieces between separators. There is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

// These parse all of `text` or fail. A number must be finite, and an oversized integer saturates.
std::optional<std::int64_t> parse_integer(std::string_view text);
std::optional<double> parse_number(std::string_view text);

// Escapes control characters and broken UTF-8, for a terminal, a log or XML.
std::string printable(std::string_view text);

// Puts `text` in quotes for a message, and shortens it if it is long.
std::string quote(std::string_view text);

// Returns "did you mean ...?" if one of `names` is near `typed`, and else a list of them all.
std::string suggest(std::string_view typed, std::span<const std::string_view> names);

// Returns text such as "a, b, c", or "a, b and 30 more" if there are over `most`.
std::string listed(std::span<const std::string_view> names, std::size_t most);

// Returns text such as "1 frame" or "2 frames".
std::string counted(std::size_t count, std::string_view noun);

// Returns a line for each row, with its cells in columns. A cell that is longer than `widest`
// pushes only its own line.
std::vector<std::string> align_columns(std::span<const std::vector<std::string>> rows,
                                       std::size_t widest);

}  // namespace framelock
