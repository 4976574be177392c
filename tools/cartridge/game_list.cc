#include "tools/cartridge/game_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <set>

#include "tools/base/error.h"

namespace framelock::cartridge {
namespace {

// Pens mean something only to the runner, so a level that has them starts with it.
void put_best_fit_first(std::vector<formats::NamedTuning>& tunings,
                        const formats::LevelFile& level) {
  if (std::ranges::count(level.cells, static_cast<std::uint8_t>(sim::Tile::pen)) == 0) return;
  std::stable_partition(tunings.begin(), tunings.end(),
                        [](const auto& each) { return each.name == "runner"; });
}

// The ROM's menu tells levels apart by name alone.
std::string unused_name(const std::string& wanted, std::span<const formats::OwnedPack> games) {
  std::string name = wanted.substr(0, sim::max_pack_name);
  for (int copy = 2; std::ranges::count(games, name, &formats::OwnedPack::level_name) > 0; ++copy) {
    name = fmt::format("{} {}", wanted.substr(0, 10), copy);
  }
  return name;
}

}  // namespace

void GameList::add(const formats::LevelFile& level, const std::filesystem::path& file,
                   std::span<const formats::NamedTuning> tunings) {
  std::vector<formats::NamedTuning> ordered(tunings.begin(), tunings.end());
  put_best_fit_first(ordered, level);
  tilesets.insert(tilesets.end(), level.tilesets.begin(), level.tilesets.end());
  const std::string name = unused_name(level.name(), games);
  std::vector<std::exception_ptr> refusals;
  for (const formats::NamedTuning& tuning : ordered) {
    try {
      const formats::OwnedPack game(level, tuning);
      games.emplace_back(sim::Pack{game.rules(), name, game.tuning_name()});
      origins.push_back({file, tuning.path});
    } catch (const InputError&) {
      refusals.push_back(std::current_exception());
    }
  }
  if (refusals.size() == tunings.size()) std::rethrow_exception(refusals.front());
}

std::vector<std::filesystem::path> GameList::files() const {
  std::set<std::filesystem::path> paths(tilesets.begin(), tilesets.end());
  for (const Origin& origin : origins)
    paths.insert({formats::LevelPath(origin.level).file, origin.tuning});
  paths.insert(art.files.begin(), art.files.end());
  paths.erase(std::filesystem::path());
  return {paths.begin(), paths.end()};
}

}  // namespace framelock::cartridge
