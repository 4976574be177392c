#pragma once

#include <memory>
#include <vector>

#include "sim/engine/state_fields.h"
#include "tools/formats/owned_pack.h"
#include "tools/machines/machine.h"

namespace framelock::machines {

// What all the machines of one game share.
struct PlatformerStage {
  // The pack's level, with that tuning.
  PlatformerStage(formats::OwnedPack from, const sim::Tuning& tuning);

  formats::OwnedPack pack;
  sim::Rules rules;
  sim::Engine engine;
  std::vector<sim::StateField> fields;  // by column, from the game's first
  formats::Columns columns;
  std::vector<platformer::Bounds> haunts;  // by actor: where a player must mind it
};

// `stage` must outlive it.
std::unique_ptr<Machine> start_platformer(const PlatformerStage& stage, int player_count);

}  // namespace framelock::machines
