#pragma once

#include <memory>
#include <vector>

#include "sim/engine/state_fields.h"
#include "tools/formats/owned_pack.h"
#include "tools/machines/built_in/search_hints.h"
#include "tools/machines/machine.h"

namespace framelock::machines {

// What all the machines of one built-in game share.
struct LoadedPack {
  // Takes the pack's level, with that tuning.
  LoadedPack(formats::OwnedPack from, const sim::Tuning& tuning);

  formats::OwnedPack pack;
  sim::Rules rules;
  sim::Engine engine{rules};
  std::vector<sim::StateField> fields = sim::fields_of(engine);  // by column, from `buttons`
  formats::Columns columns;
  ActorRanges actor_ranges = actor_ranges_of(engine.course());
};

// `pack` must outlive the machine.
std::unique_ptr<Machine> start_built_in(const LoadedPack& pack, int player_count);

}  // namespace framelock::machines
