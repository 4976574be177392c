#pragma once

#include <memory>
#include <optional>

#include "tools/formats/game_file.h"
#include "tools/formats/level.h"
#include "tools/machines/game.h"

namespace framelock::machines {

// What a game file and a replay's head give a game of any kind.
struct GameSource {
  formats::GameFile file;
  formats::Scenario scenario;
  std::shared_ptr<const Setup> setup;
  std::optional<formats::LevelFile> level;  // if the scenario has one that framelock can read

  // Returns the traits that the files settle. The level points into this object.
  Traits traits() const {
    return {.file = file.path,
            .player_count = scenario.player_count,
            .level = level ? std::optional(level->view()) : std::nullopt,
            .buttons = file.buttons,
            .jump = file.jump};
  }
};

using SourcePointer = std::shared_ptr<const GameSource>;

// Where a core's state holds the first seat's columns, so that its ROM can show the same.
struct StateLayout {
  std::uint32_t size = 0;
  std::vector<sim::StateField> fields;
  std::vector<sim::StateField> keys;  // within its tuning
};

}  // namespace framelock::machines
