#include "tools/inspect/player_watches.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/formats/toml_writer.h"
#include "tools/gba/symbols/expansion.h"
#include "tools/inspect/play_through.h"
#include "tools/machines/kinds.h"
#include "tools/machines/loader/load_setup.h"

namespace framelock::inspect {
using Entry = formats::GameFile::Entry;
namespace {

// Returns the structs round a member, outermost first. An array or a pointer leads to things other
// than the player, so none lies beyond one.
std::vector<std::string> holders_of(const std::string& path) {
  std::vector<std::string> holders;
  for (std::size_t at = path.rfind('\'') + 1; (at = path.find_first_of(".->[", at)) != path.npos;
       ++at) {
    if (path[at] == '.') holders.push_back(path.substr(0, at));
    if (path[at] == '-') holders = {'*' + path.substr(0, at)};
    if (path[at] == '[' && path.find('.', at) != path.npos) holders.clear();
    if (path[at] == '[' && path.find('.', at) == path.npos && holders.empty())
      holders = {path.substr(0, at)};
  }
  const auto is_player = [](std::string_view each) {
    return mentions(each.substr(each.find_last_of(".>:") + 1), {"player", "hero"});
  };
  const auto player = std::ranges::find_if(holders, is_player);
  if (player != holders.end()) holders.erase(holders.begin(), player);
  return holders;
}

std::optional<Entry> struct_round(const std::string& path, const symbols::Symbols& elf) {
  constexpr std::size_t most_columns = 512;
  constexpr std::size_t most_in_digest = 16'384;
  for (const std::size_t most : {most_columns, most_in_digest}) {
    for (const std::string& holder : holders_of(path)) {
      const symbols::Parts found = elf.parts({.path = holder}, most);
      if (found.is_cut_short) continue;
      Entry entry{.name = "hero", .place = {holder}, .is_digest = most == most_in_digest};
      for (const symbols::Obstacle& obstacle : found.obstacles)
        entry.except.push_back(obstacle.name);
      return entry;
    }
  }
  return std::nullopt;
}

// A game with no struct keeps its player in plain variables, which it declares together.
std::vector<Entry> variables_beside(const symbols::ListedVariable& x, const Position& position,
                                    std::span<const Moved> moved) {
  constexpr std::size_t most = 32;
  const auto scope_of = [](std::string_view path) { return path.substr(0, path.rfind(':') + 1); };
  std::vector<Entry> entries;
  for (const Moved& each : moved) {
    const symbols::ListedVariable& other = *each.variable;
    const bool is_position = &other == &x || (position.y && &other == position.y->variable);
    const std::string name = other.path.substr(scope_of(other.path).size());
    if (is_position || other.file != x.file || scope_of(other.path) != scope_of(x.path) ||
        name.find_first_of(".-[*$") != std::string::npos || entries.size() == most) {
      continue;
    }
    entries.push_back(
        {.name = formats::holds_state(name) ? name : "hero_" + name, .place = {other.path}});
  }
  return entries;
}

// Memory that was never set holds what was there before, and an address changes with every build.
bool looks_like_address(std::int64_t raw) {
  return raw >= symbols::ewram_start && raw <= UINT32_MAX && raw >> 24 != 0x09 &&
         symbols::is_mapped(static_cast<std::uint32_t>(raw), 1);
}

struct UnusableColumn {
  std::string column;
  std::optional<InputError> error;  // none if it only looks like an address
};

// Plays the replay with these watches added, and returns the columns that would not serve a golden.
std::vector<UnusableColumn> unusable_columns(const machines::Playable& playable,
                                             std::vector<Entry> watches) {
  machines::GameSource source = machines::read_source(playable.replay.scenario);
  const std::size_t first = formats::first_game_column;
  // The replay's `wait` and `set` lines may name the file's own.
  watches.insert(watches.end(), source.file.watches.begin(), source.file.watches.end());
  source.file.watches = std::move(watches);
  source.file.rules = {};
  machines::Playhead playhead(
      machines::open_rom(std::make_shared<machines::GameSource>(std::move(source)))
          ->after(machines::load_setup(playable.replay.scenario)));
  const std::span columns = playhead.columns().traced().subspan(first);
  std::vector<std::optional<InputError>> errors(columns.size());
  std::vector<std::set<std::int64_t>> values(columns.size());
  play_through(playable.replay, playhead, [&] {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      try {
        const std::int64_t raw = errors[i] ? 0 : playhead.read({0, first + i}).raw;
        if (raw != formats::Value::unreadable && values[i].size() < 2) values[i].insert(raw);
      } catch (const InputError& error) {
        errors[i] = error;
      }
    }
  });
  std::vector<UnusableColumn> found;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const bool is_stray = values[i].size() == 1 && looks_like_address(*values[i].begin());
    if (errors[i] || is_stray) found.push_back({columns[i].name, errors[i]});
  }
  return found;
}

void leave_out(const UnusableColumn& unusable, std::vector<Entry>& entries) {
  const std::string name = unusable.column.substr(0, unusable.column.find_first_of(".["));
  const auto entry = std::ranges::find(entries, name, &Entry::name);
  if (entry == entries.end()) return;
  const std::string member = symbols::except_name(unusable.column.substr(name.size()));
  if (name == "x" || name == "y") {
    if (unusable.error) throw InputError(unusable.error->root().reason);
  } else if (member.empty()) {
    entries.erase(entry);
  } else if (std::ranges::count(entry->except, member) == 0) {
    entry->except.push_back(member);
  }
}

std::string watch_line(const Entry& entry) {
  std::string more;
  if (entry.place.scale != 0) more += fmt::format(", scale = {}", entry.place.scale);
  if (!entry.except.empty()) more += ", except = " + formats::toml_list(entry.except);
  if (entry.is_digest) more += ", digest = true";
  const std::string path = formats::toml_string(entry.place.path);
  return more.empty() ? fmt::format("{} = {}", entry.name, path)
                      : fmt::format("{} = {{ path = {}{} }}", entry.name, path, more);
}

}  // namespace

std::vector<std::string> player_watches(const machines::Playable& playable,
                                        const symbols::Symbols& elf, const Position& position,
                                        std::span<const Moved> moved) {
  std::vector<Entry> entries;
  for (const auto& [name, coordinate] : {std::pair("x", position.x), {"y", position.y}}) {
    if (!coordinate) continue;
    entries.push_back(
        {.name = name,
         .place = {.path = coordinate->variable->path, .scale = coordinate->scale.value_or(0)}});
  }
  const symbols::ListedVariable& first = *(position.x ? position.x : position.y).value().variable;
  if (auto whole = struct_round(first.path, elf)) {
    entries.push_back(*std::move(whole));
  } else {
    std::ranges::copy(variables_beside(first, position, moved), std::back_inserter(entries));
  }
  const std::vector<Entry> own =
      formats::load_game_file(playable.replay.scenario.game_path).watches;
  std::set<std::string> names;
  for (const Entry& each : own) names.insert(lowered(each.name));
  std::erase_if(entries, [&](const Entry& entry) {
    const auto has_its_path = [&](const Entry& each) {
      return each.place.path == entry.place.path;
    };
    return !names.insert(lowered(entry.name)).second || std::ranges::any_of(own, has_its_path);
  });
  for (const UnusableColumn& unusable : unusable_columns(playable, entries))
    leave_out(unusable, entries);
  std::vector<std::string> lines(entries.size());
  std::ranges::transform(entries, lines.begin(), watch_line);
  return lines;
}

}  // namespace framelock::inspect
