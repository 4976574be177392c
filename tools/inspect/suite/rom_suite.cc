#include "tools/inspect/suite/rom_suite.h"

#include <fmt/core.h>

#include <map>

#include "tools/base/file.h"
#include "tools/base/parallel.h"
#include "tools/formats/game_file.h"
#include "tools/machines/loader/load_match.h"
#include "tools/machines/loader/load_replay.h"

namespace framelock::inspect {
namespace fs = std::filesystem;
namespace {

struct Loaded {
  std::optional<machines::Playable> playable = {};  // none if its game has no ROM
  std::string start = {};                           // equal for games that start alike
  std::optional<InputError> error = {};
};

bool has_rom(const formats::Replay& replay) {
  return !replay.scenario.pack && at_line(replay.path, replay.game_line, [&] {
    return formats::load_game_file(replay.scenario.game_path).rom.is_given();
  });
}

Loaded load_one(const fs::path& path, machines::Loader& loader, const RomSuite::Check& check) try {
  if (!has_rom(machines::load_replay(path, loader.overrides()))) return {};
  machines::Playable playable = loader.load_on_consoles(path);
  check(observe::Build(playable.game));
  const machines::Game& game = *playable.game;
  std::string start =
      fmt::format("{}\n{}\n{}\n{}", real_path(playable.replay.scenario.game_path).string(),
                  game.setup() ? real_path(game.setup()->path).string() : "",
                  game.traits().player_count, game.provenance().lines());
  return {std::move(playable), std::move(start)};
} catch (const machines::UnplayableMatch&) {
  return {};
} catch (const InputError& error) {
  return {.error = error};
}

}  // namespace

RomSuite RomSuite::load(std::span<const fs::path> paths, machines::Loader& loader, int jobs,
                        const Check& check) {
  std::vector<Loaded> all(paths.size());
  for_each_index(all.size(), jobs,
                 [&](std::size_t i) { all[i] = load_one(paths[i], loader, check); });
  RomSuite suite;
  std::map<std::string, std::size_t> starts;
  std::map<fs::path, std::size_t> builds;
  for (std::size_t i = 0; i < all.size(); ++i) {
    auto& [playable, identity, error] = all[i];
    if (error) suite.troubles.push_back({paths[i], error});
    if (!error && !playable) suite.skipped.push_back(paths[i]);
    if (!playable) continue;
    const auto [start, is_new_start] = starts.try_emplace(identity, suite.starts.size());
    if (is_new_start) {
      const observe::Build own(playable->game);
      const auto [build, is_new_build] =
          builds.try_emplace(real_path(own.symbols().image().file()), suite.builds.size());
      if (is_new_build) suite.builds.push_back(own);
      suite.starts.push_back({playable->game, build->second});
    }
    // Replays that share a game play its set-up once.
    playable->game = suite.starts[start->second].game;
    suite.replays.push_back({*std::move(playable), start->second});
  }
  return suite;
}

}  // namespace framelock::inspect
