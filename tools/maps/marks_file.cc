#include "tools/maps/marks_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/toml.h"

namespace framelock::maps {
namespace {

constexpr std::size_t max_rules = 256;
constexpr int max_tile_pixels = 256;

// These are in the order of `Rule::By`.
constexpr auto selectors =
    std::to_array<std::string_view>({"layer", "tiles", "class", "property", "value", "name"});

// Reads ranges such as "1-16, 20".
void add_tile_ranges(std::vector<Rule>& rules, Rule rule, std::string_view ranges) {
  for (const std::string_view range : split(ranges, ',')) {
    const auto ends = split(range, '-');
    const auto first = parse_integer(ends.front());
    const auto last = parse_integer(ends.back());
    if (ends.size() > 2 || !first || !last || *first > *last) {
      throw InputError(fmt::format(
          "{} is no tile's number, nor a rising range of them; write it like \"tiles 1-16, 20\"",
          quote(range)));
    }
    rule.first = *first;
    rule.last = *last;
    rule.text = fmt::format("tiles {}", range);
    rules.push_back(rule);
  }
}

void add_rule(std::vector<Rule>& rules, Mark mark, const toml::node& node) {
  const std::string_view text = trim(node.value_or(std::string_view()));
  if (text.empty()) {
    throw InputError(fmt::format(
        "{} takes text in quotes, such as [\"layer Floor\", \"tiles 1-16\"]", name_of(mark)));
  }
  Rule rule{.mark = mark, .text = std::string(text), .line = node.source().begin.line};
  std::string_view rest = text;
  std::string_view word = take_word(rest);
  if (equal_ignoring_case(word, "tile")) word = "tiles";
  const auto selector = trim(rest).empty() ? std::nullopt : find_name(selectors, word);
  if (!selector && mark != Mark::start) {
    throw InputError(fmt::format(
        "{} must be layer, class, property, value or name and then a name, or like \"tiles 1-16\"",
        quote(text)));
  }
  rule.by = selector ? static_cast<Rule::By>(*selector) : Rule::By::anything;
  if (rule.by == Rule::By::tiles) return add_tile_ranges(rules, rule, rest);
  rule.name = plain_name(selector ? rest : text);
  if (rule.name.empty()) throw InputError(fmt::format("{} names nothing", quote(text)));
  rules.push_back(rule);
}

formats::Start start_of(const toml::array& pair, std::size_t line) {
  if (pair.size() != 2 || !pair[1].is_number()) {
    throw InputError("start must be a name in quotes, or two numbers such as [24, 128]");
  }
  return formats::Start::checked(formats::TomlEntry{"start", &pair[0]}.number(),
                                 formats::TomlEntry{"start", &pair[1]}.number(), line);
}

int tile_of(const formats::TomlEntry& entry) {
  const double pixels = entry.number();
  if (!(pixels > 0 && pixels <= max_tile_pixels && std::fmod(pixels, sim::tile_size) == 0)) {
    throw InputError(fmt::format("tile must be a multiple of {0} from {0} to {1}, not {2}",
                                 sim::tile_size, max_tile_pixels, pixels));
  }
  return static_cast<int>(pixels);
}

Mark mark_of_key(std::string_view key) {
  std::vector<std::string_view> keys(mark_names().begin(), mark_names().end());
  const auto found = std::ranges::find(keys, plain_name(key), plain_name);
  if (found != keys.end()) return static_cast<Mark>(found - keys.begin());
  if (const auto name = look_up(key, true); name && name->seat == 0) return name->mark;
  keys.emplace_back("tile");
  throw InputError(fmt::format("unknown key {}; {}", quote(key), suggest(key, keys)));
}

void add_entry(MarksFile& file, const formats::TomlEntry& entry) {
  const Mark mark = mark_of_key(entry.key);
  const toml::array* list = entry.value->as_array();
  if (list == nullptr) return add_rule(file.rules, mark, *entry.value);
  if (mark == Mark::start && !list->empty() && list->front().is_number()) {
    file.start = start_of(*list, entry.line);
    return;
  }
  for (const toml::node& item : *list) {
    at_line(file.path, item.source().begin.line, [&] { add_rule(file.rules, mark, item); });
  }
}

}  // namespace

MarksFile parse_marks(std::string_view text, const std::filesystem::path& path) {
  const toml::table table =
      formats::parse_toml(text, path, "a line is like: solid = [\"layer Floor\"]");
  std::vector<formats::TomlEntry> entries = formats::entries_of(table, path);
  formats::take_version(entries, path, "marks file", marks_version);
  MarksFile file{path};
  if (const auto tile = formats::take_entry(entries, "tile")) {
    file.tile = at_line(path, tile->line, [&] { return tile_of(*tile); });
  }
  for (const formats::TomlEntry& entry : entries) {
    at_line(path, entry.line, [&] {
      add_entry(file, entry);
      if (file.rules.size() > max_rules) {
        throw InputError(fmt::format("there are more than {} names and ranges", max_rules));
      }
    });
  }
  return file;
}

}  // namespace framelock::maps
