#include "tools/formats/toml.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <sstream>

#include "tools/base/error.h"
#include "tools/base/line_reader.h"
#include "tools/base/text.h"

namespace framelock::formats {
namespace fs = std::filesystem;

toml::table parse_toml(std::string_view text, const fs::path& path, std::string_view hint) {
  // toml++ recurses for each part of a dotted key, with no limit of its own.
  constexpr std::ptrdiff_t max_dots = 2'000;
  // Reading the lines first gives a wrong encoding the same clear message as in other files.
  std::istringstream stream{std::string(text)};
  LineReader lines(stream, path);
  std::ptrdiff_t dots = 0;
  while (const auto line = lines.next()) {
    dots += std::ranges::count(*line, '.');
    if (dots > max_dots) lines.fail(fmt::format("the file has more than {} dots", max_dots));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw InputError(path, error.source().begin.line,
                     fmt::format("{} ({})", error.description(), hint));
  }
}

bool TomlEntry::is(std::string_view name) const { return equal_ignoring_case(key, name); }

double TomlEntry::number() const {
  if (!value->is_number())
    throw InputError(fmt::format("{} must be a number, without quotes", key));
  const auto* integer = value->as_integer();
  return integer != nullptr ? static_cast<double>(integer->get()) : value->value_or(0.0);
}

std::string TomlEntry::text() const {
  const std::string_view text = trim(value->value_or(std::string_view()));
  if (text.empty() || text.find('\0') != std::string_view::npos) {
    throw InputError(fmt::format("{} must be some text in quotes", key));
  }
  return std::string(text);
}

std::int64_t TomlEntry::whole_number(std::int64_t min, std::int64_t max) const {
  const double given = number();
  if (!(given >= static_cast<double>(min) && given <= static_cast<double>(max)) ||
      given != std::floor(given)) {
    throw InputError(fmt::format("{} must be a whole number from {} to {}", key, min, max));
  }
  return static_cast<std::int64_t>(given);
}

bool TomlEntry::flag() const {
  if (!value->is_boolean())
    throw InputError(fmt::format("{} must be true or false, without quotes", key));
  return value->as_boolean()->get();
}

std::vector<TomlEntry> TomlEntry::elements() const {
  if (!value->is_array()) return {*this};
  std::vector<TomlEntry> all;
  for (const toml::node& each : *value->as_array())
    all.push_back({key, &each, each.source().begin.line});
  return all;
}

std::vector<TomlEntry> entries_of(const toml::table& table, const fs::path& path) {
  std::vector<TomlEntry> entries;
  for (const auto& [key, value] : table) {
    entries.push_back({std::string(key.str()), &value, key.source().begin.line});
  }
  std::ranges::stable_sort(entries, {}, &TomlEntry::line);
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    const auto first =
        std::ranges::find_if(entries, [&](auto& each) { return each.is(entry->key); });
    if (first != entry) {
      throw InputError(path, entry->line,
                       fmt::format("{} is already set on line {}", quote(entry->key), first->line));
    }
  }
  return entries;
}

std::optional<TomlEntry> take_entry(std::vector<TomlEntry>& entries, std::string_view name) {
  const auto found = std::ranges::find_if(entries, [&](auto& each) { return each.is(name); });
  if (found == entries.end()) return std::nullopt;
  TomlEntry entry = *found;
  entries.erase(found);
  return entry;
}

void take_version(std::vector<TomlEntry>& entries, const fs::path& path, std::string_view format,
                  int newest) {
  if (const auto version = take_entry(entries, "version")) {
    at_line(path, version->line,
            [&] { check_version(format, fmt::format("{}", version->number()), newest); });
  }
}

}  // namespace framelock::formats
