#pragma once

// The kinds of game, and what each is opened from. Only the loader opens them.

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
  std::optional<formats::LevelFile> level;  // if the scenario has one that framelock can read

  // Returns the traits that the files settle. The level points into this object.
  Traits traits() const {
    return {.file = file.path,
            .player_count = scenario.player_count,
            .level = level ? std::optional(level->view()) : std::nullopt,
            .buttons = file.buttons,
            .jump = file.jump,
            .rules = file.rules};
  }
};

using SourcePointer = std::shared_ptr<const GameSource>;

// Where a core's state holds the first seat's columns, so that its ROM can show the same.
struct StateLayout {
  std::uint32_t size = 0;
  std::vector<sim::StateField> fields;
  std::vector<sim::StateField> keys;  // within its tuning
};

// These throw InputError. A game that they return has no set-up yet.

// `tuning` takes the place of the pack's own, and is of the same model.
GamePointer open_built_in(const formats::OwnedPack& pack, const sim::Tuning& tuning,
                          int player_count);
GamePointer open_core(const SourcePointer& source);
GamePointer open_program(const SourcePointer& source);
// With `state`, the ROM's columns are a core's, at the game file's `state` symbol.
GamePointer open_rom(const SourcePointer& source, const std::optional<StateLayout>& state = {});

StateLayout state_layout_of_core(const SourcePointer& source);

}  // namespace framelock::machines
