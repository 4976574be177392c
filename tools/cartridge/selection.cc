#include "tools/cartridge/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <iterator>
#include <set>

#include "tools/base/error.h"
#include "tools/machines/levels/built_in.h"

namespace framelock::cartridge {
namespace {

std::vector<formats::NamedTuning> load_tunings(const Selection& selection) {
  if (!selection.tuning.empty())
    return {formats::load_tuning(selection.tuning, selection.overrides)};
  std::vector<formats::NamedTuning> tunings;
  for (const formats::NamedTuning& built_in : formats::built_in_tunings()) {
    tunings.push_back(formats::load_tuning(built_in.name, selection.overrides));
  }
  return tunings;
}

// Pens mean something only to the runner, so a level that has them starts with it.
void put_best_fit_first(std::vector<formats::NamedTuning>& tunings,
                        const formats::LevelFile& level) {
  if (std::ranges::count(level.cells, static_cast<std::uint8_t>(sim::Tile::pen)) == 0) return;
  std::stable_partition(tunings.begin(), tunings.end(),
                        [](const auto& each) { return each.name == "runner"; });
}

// The ROM's menu tells levels apart by name alone.
std::string unused_name(const std::string& wanted, std::set<std::string>& used) {
  std::string name = wanted.substr(0, sim::max_pack_name);
  for (int copy = 2; !used.insert(name).second; ++copy) {
    name = fmt::format("{} {}", wanted.substr(0, 10), copy);
  }
  return name;
}

// Leaves out a tuning whose body has no room at the start, unless that goes for them all.
void add_level(GameList& game_list, const levels::Found& found, const std::string& name,
               std::vector<formats::NamedTuning> tunings) {
  put_best_fit_first(tunings, found.level);
  std::ranges::copy(found.level.tilesets, std::back_inserter(game_list.tilesets));
  std::vector<std::exception_ptr> refusals;
  for (const formats::NamedTuning& tuning : tunings) {
    try {
      const formats::OwnedPack game(found.level, tuning);
      game_list.games.emplace_back(sim::Pack{game.rules(), name, game.tuning_name()});
      game_list.origins.push_back({found.file, tuning.path});
    } catch (const InputError&) {
      refusals.push_back(std::current_exception());
    }
  }
  if (refusals.size() == tunings.size()) std::rethrow_exception(refusals.front());
}

}  // namespace

std::vector<std::filesystem::path> GameList::files() const {
  std::set<std::filesystem::path> paths(tilesets.begin(), tilesets.end());
  for (const Origin& origin : origins)
    paths.insert({formats::LevelPath(origin.level).file, origin.tuning});
  paths.insert(art.files.begin(), art.files.end());
  paths.erase(std::filesystem::path());
  return {paths.begin(), paths.end()};
}

GameList Selection::load() const {
  const auto tunings = load_tunings(*this);
  GameList game_list;
  std::set<std::string> names;
  const auto add = [&](const levels::Found& found) {
    add_level(game_list, found, unused_name(found.level.name(), names), tunings);
  };
  for (const std::string& reference : levels) add(levels::find(reference));
  if (levels.empty()) {
    for (const formats::LevelFile& level : levels::built_in()) add({level});
  }
  std::vector<std::filesystem::path> files;
  files.reserve(game_list.origins.size());
  for (const GameList::Origin& origin : game_list.origins) files.push_back(origin.level);
  game_list.art = art.load(files);
  return game_list;
}

}  // namespace framelock::cartridge
