#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "sim/core/framelock_core.h"
#include "tools/formats/column.h"
#include "tools/formats/key.h"
#include "tools/machines/core/protocol.h"

namespace framelock::machines {

// Throws InputError unless its version, sizes and counts are sound. It follows no pointer.
void check_core(const FramelockCore& core);

// What a core says of itself. A global's offset is into a snapshot.
struct Description {
  FramelockCore core;  // whose pointers lead into another process
  std::size_t snapshot_size = 0;
  std::vector<FramelockField> fields = {};
  std::vector<FramelockKey> keys = {};
  std::vector<std::uint8_t> default_tuning = {};
};

// A Description that has been checked.
struct CoreLayout {
  // Throws InputError.
  CoreLayout(const Description& description, int player_count);

  std::size_t state_size;
  std::size_t tuning_size;
  std::size_t snapshot_size;
  std::uint32_t buttons, body_width, body_height;
  std::vector<sim::StateField> fields;  // by column, from the game's first, within a snapshot
  formats::Columns columns;

  // A view is these parts of a snapshot, end to end. It holds every field.
  std::vector<ipc::Range> view;
  std::size_t view_size = 0;
  std::vector<sim::StateField> fields_in_view;

  std::vector<ipc::Range> uncovered;        // the bytes of the state that no field shows
  std::vector<sim::StateField> key_fields;  // within the tuning
  std::vector<formats::TuningKey> keys;
  std::vector<std::uint8_t> default_tuning;
};

}  // namespace framelock::machines
