#include "tools/machines/loader/loader.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/machines/interfaces.h"
#include "tools/machines/kinds.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/machines/loader/load_setup.h"
#include "tools/maps/load_level.h"

namespace framelock::machines {
namespace fs = std::filesystem;
namespace {

// Each game holds its level and its code, and a suite may have a level for every replay. A game is
// kept once with no set-up, and once more for each set-up.
constexpr std::size_t max_games_kept = 128;

GamePointer open_source(GameSource read) {
  const auto source = std::make_shared<const GameSource>(std::move(read));
  if (source->file.core.is_given()) return open_core(source);
  if (source->file.rom.is_given()) return open_rom(source);
  return open_program(source);
}

// Resolves only the folder, because the paths within a linked file are relative to the link.
fs::path plain(const fs::path& path) {
  std::error_code missing;
  const fs::path folder = fs::canonical(path.parent_path() / ".", missing);
  return missing ? path : folder / path.filename();
}

// Returns a text that two scenarios share if their games differ in nothing but the set-up.
std::string identity_of(const formats::Scenario& scenario) {
  std::string saves;
  for (const formats::SeatSave& save : scenario.saves) {
    saves += formats::digest_of(std::string(save.bytes.begin(), save.bytes.end())) + " ";
  }
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", saves, plain(scenario.game_path).string(),
                     static_cast<const void*>(scenario.built_in_level),
                     scenario.level_path.empty() ? "" : plain(scenario.level_path).string(),
                     scenario.player_count, format_starts(scenario.starts));
}

}  // namespace

GameSource read_source(const formats::Scenario& scenario) {
  GameSource source{formats::load_game_file(scenario.game_path), scenario};
  if (scenario.starts[0] && !source.file.core.is_given()) {
    throw InputError("only a core is told of a 'start' line; drop it");
  }
  if (!scenario.saves.empty() && !source.file.rom.is_given()) {
    throw InputError("only a ROM has save RAM; drop the 'save' line");
  }
  if (scenario.built_in_level != nullptr) source.level = *scenario.built_in_level;
  if (scenario.level_path.empty()) return source;
  open_file(formats::LevelPath(scenario.level_path).file);
  try {
    source.level = maps::load_level(scenario.level_path);
  } catch (const InputError&) {
    // Only a core is given the tiles. To the others the file may be of any form.
    if (source.file.core.is_given()) throw;
  }
  return source;
}

formats::Provenance Playable::provenance() const {
  formats::Provenance provenance = game->provenance();
  provenance.inputs = formats::format_digest(replay.inputs.digest());
  return provenance;
}

Playable Loader::load(const fs::path& path) { return load(load_replay(path, overrides_)); }

Playable Loader::load(formats::Replay replay) {
  GamePointer game = at_line(replay.path, replay.game_line, [&] { return open(replay.scenario); });
  game = with_keys(std::move(game), replay.scenario, replay.path);
  return {std::move(replay), std::move(game)};
}

GamePointer Loader::open(const formats::Scenario& scenario) {
  if (!scenario.pack) return open_once(scenario);
  const sim::Tuning tuning = formats::with_overrides(scenario.pack->rules().tuning, overrides_);
  return noted(open_built_in(*scenario.pack, tuning, scenario.player_count));
}

GamePointer Loader::open(const formats::Scenario& scenario, formats::LevelFile level) {
  GameSource source = read_source(scenario);
  source.level = std::move(level);
  return noted(open_source(std::move(source))->with(overrides_)->after(load_setup(scenario)));
}

GamePointer Loader::open_consoles(const formats::Scenario& scenario) {
  const auto source = std::make_shared<const GameSource>(read_source(scenario));
  const formats::GameFile& file = source->file;
  if (!file.rom.is_given()) {
    throw InputError(file.path,
                     file.core.is_given()
                         ? R"(a core has no screen; add rom = "FILE.elf" and state = "SYMBOL")"
                         : "a program has no console; only a game with a rom has");
  }
  return with_keys(file.core.is_given() ? noted(open_rom(source, state_layout_of_core(source))
                                                    ->with(overrides_)
                                                    ->after(load_setup(scenario)))
                                        : open(scenario),
                   scenario, scenario.game_path);
}

Playable Loader::load_on_consoles(const fs::path& path) {
  formats::Replay replay = load_replay(path, overrides_);
  if (replay.scenario.pack)
    throw InputError(path, "plays the built-in physics, and only a game with a rom has a console");
  GamePointer game =
      at_line(path, replay.game_line, [&] { return open_consoles(replay.scenario); });
  return {std::move(replay), std::move(game)};
}

GamePointer Loader::with_keys(GamePointer game, const formats::Scenario& scenario,
                              const fs::path& file) const {
  if (scenario.keys.empty()) return game;
  for (const formats::KeyLine& key : scenario.keys) {
    at_line(file, key.line, [&] {
      find_key(game->keys(), key.name);
      const formats::Override change{{std::string(game->traits().owner), key.name}, key.value};
      game = game->with({&change, 1});
    });
  }
  return game->with(overrides_);
}

GamePointer Loader::open_once(const formats::Scenario& scenario) {
  const std::string identity = identity_of(scenario);
  const auto open_bare = [this, scenario] {
    const GamePointer game = open_source(read_source(scenario));
    try {
      return game->with(overrides_);
    } catch (const InputError& error) {
      throw InputError(scenario.game_path, fmt::format("with --set, {}", error.what()));
    }
  };
  const std::string setup = !scenario.setup ? "usual" : plain(*scenario.setup).string();
  return kept(fmt::format("{}\n{}", identity, setup), [this, scenario, identity, open_bare] {
    const GamePointer bare = kept(identity, open_bare);
    return noted(bare->after(load_setup(scenario)));
  });
}

GamePointer Loader::kept(const std::string& identity, std::function<GamePointer()> open) {
  std::unique_lock lock(mutex_);
  if (games_.size() == max_games_kept && !games_.contains(identity)) games_.clear();
  auto& known = games_[identity];
  if (!known.valid()) known = std::async(std::launch::deferred, std::move(open));
  const std::shared_future<GamePointer> game = known;
  lock.unlock();
  return game.get();
}

GamePointer Loader::noted(GamePointer game) {
  if (overrides_.empty()) return game;
  const std::lock_guard lock(mutex_);
  if (game->as<Emulated>() != nullptr && game->traits().player_count > 1) {
    keys_[formats::cable] = {formats::cable_key()};
  }
  auto& known = keys_[game->traits().owner];
  for (const formats::TuningKey& key : game->keys()) {
    if (std::ranges::count(known, key.name, &formats::TuningKey::name) == 0) known.push_back(key);
  }
  return game;
}

std::vector<formats::Override> Loader::unused_overrides() const {
  const std::lock_guard lock(mutex_);
  std::vector<formats::Override> unused;
  for (const formats::Override& each : overrides_) {
    const auto known = keys_.find(each.target.owner);
    if (known != keys_.end()) {
      find_key(known->second, each.target.name);
    } else if (!keys_.empty()) {
      unused.push_back(each);
    }
  }
  return unused;
}

}  // namespace framelock::machines
