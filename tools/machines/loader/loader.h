#pragma once

// The loader decides which kind of game a replay plays, and opens it.

#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "tools/formats/replay.h"
#include "tools/machines/game.h"
#include "tools/machines/kinds.h"

namespace framelock::machines {

// A replay with its game.
struct Playable {
  formats::Replay replay;
  GamePointer game;

  formats::Provenance provenance() const;
};

// Opens replays and games under one set of overrides. A user's game is loaded once for all the
// replays that share it, so its set-up is played once too. Any thread may use it.
class Loader {
 public:
  explicit Loader(formats::Overrides overrides = {})
      : overrides_(overrides.begin(), overrides.end()) {}

  formats::Overrides overrides() const { return overrides_; }

  // These throw InputError.
  Playable load(const std::filesystem::path& path);
  Playable load(formats::Replay replay);  // that was read under `overrides()`
  GamePointer open(const formats::Scenario& scenario);
  // This takes a level that no file holds.
  GamePointer open(const formats::Scenario& scenario, formats::LevelFile level);

  // Opens a game that has a Display: a ROM, or the ROM that a core's game file names. Unlike
  // `open`, it applies the scenario's keys.
  GamePointer open_consoles(const formats::Scenario& scenario);

  // Loads a replay with the game that `open_consoles` gives.
  Playable load_on_consoles(const std::filesystem::path& path);

  // Returns the overrides that no game opened so far has a use for. It throws if one names a key
  // that none of the user's games has.
  std::vector<formats::Override> unused_overrides() const;

 private:
  GamePointer open_once(const formats::Scenario& scenario);
  GamePointer kept(const std::string& identity, std::function<GamePointer()> open);
  GamePointer noted(GamePointer game);

  // The `key` lines of `file` go over the game file's values, and under the overrides.
  GamePointer with_keys(GamePointer game, const formats::Scenario& scenario,
                        const std::filesystem::path& file) const;

  std::vector<formats::Override> overrides_;
  mutable std::mutex mutex_;
  std::map<std::string, std::shared_future<GamePointer>> games_;
  std::map<std::string_view, std::vector<formats::TuningKey>> keys_;  // in use, by their owner
};

// Reads the scenario's game file, with its level.
GameSource read_source(const formats::Scenario& scenario);

}  // namespace framelock::machines
