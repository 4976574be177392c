#include "tools/formats/toml_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <vector>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/toml.h"

namespace framelock::formats {
namespace {

// Returns the offset just past that line, counting lines from 1.
std::size_t end_of_line(std::string_view text, std::size_t line) {
  std::size_t at = 0;
  for (; line > 0 && at < text.size(); --line)
    at = std::min(text.find('\n', at), text.size() - 1) + 1;
  return at;
}

// Returns the last line that belongs under the table's own heading, or 0 if it has no heading.
std::size_t last_line_of(const TomlEntry& table, std::string_view toml) {
  std::size_t last = table.value->source().begin.line;
  const std::size_t begin = end_of_line(toml, last - 1);
  const std::string_view heading = trim(toml.substr(begin, toml.find(']', begin) - begin));
  if (!heading.starts_with('[')) {
    throw InputError(
        fmt::format("write [{}] on a line of its own, so that lines can be added", table.key));
  }
  if (heading.find('.') != std::string_view::npos) return 0;
  for (const auto& [key, value] : *table.value->as_table()) {
    const bool has_own_heading = value.is_table() && !value.as_table()->is_inline();
    if (!has_own_heading) last = std::max<std::size_t>(last, value.source().end.line);
  }
  return last;
}

}  // namespace

std::string toml_string(std::string_view text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value<std::string>(text),
                                 toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

std::string toml_list(std::span<const std::string> texts) {
  std::vector<std::string> quoted(texts.size());
  std::ranges::transform(texts, quoted.begin(), toml_string);
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string with_lines_in_table(std::string_view toml, const std::filesystem::path& path,
                                std::string_view table, std::span<const std::string> lines) {
  const toml::table whole = parse_toml(toml, path, "");
  std::vector<TomlEntry> entries = entries_of(whole, path);
  const std::optional<TomlEntry> entry = take_entry(entries, table);
  const std::size_t last =
      entry ? at_line(path, entry->line, [&] { return last_line_of(*entry, toml); }) : 0;
  const std::size_t at = last != 0 ? end_of_line(toml, last) : toml.size();
  const std::string_view ending = toml.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
  std::string text(toml.substr(0, at));
  if (!text.ends_with('\n')) text += ending;
  if (last == 0) text += fmt::format("{0}[{1}]{0}", ending, entry ? entry->key : table);
  for (const std::string& line : lines) text.append(line).append(ending);
  return text.append(toml.substr(at));
}

}  // namespace framelock::formats
