#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tools/gba/symbols/register_check.h"
#include "tools/machines/kinds.h"
#include "tools/machines/rom/rom_files.h"
#include "tools/machines/rom/row_reader.h"
#include "tools/machines/rom/tick_rule.h"
#include "tools/machines/rom/watched.h"

namespace framelock::machines {

// A user's ROM with all that its game file says of it looked up. Throws InputError.
struct LoadedRom {
  LoadedRom(SourcePointer from, const std::optional<StateLayout>& state);

  struct Key : formats::TuningKey {
    symbols::Watch watch;
    std::optional<symbols::Global> global = {};
  };

  const formats::GameFile& file() const { return source->file; }
  std::size_t seats() const { return saves.size(); }
  std::vector<symbols::Overlay> overlays() const;
  std::uint32_t max_frames_without_tick() const;

  // The console stands at a sync point. The result is empty if the game would see the write.
  std::string why_unwritable(std::size_t index, const symbols::Target& console) const;

  SourcePointer source;
  std::optional<StateLayout> layout;  // of a core's state
  std::shared_ptr<const RomFiles> shared_files;
  const RomFiles& files = *shared_files;
  const std::string& digest = files.digest;
  std::vector<emulator::Bytes> saves;  // for each seat
  TickRule sync;
  std::vector<Watched> watched;  // for each column, from the game's first
  formats::Columns columns;      // which end with the budget's
  RowReader row_reader{watched};
  std::vector<Key> keys;
  // This is null if no watch or key could be in a register.
  std::unique_ptr<const symbols::RegisterCheck> register_check;
  std::uint32_t state_address = 0;  // of a core's state
  std::uint32_t state_size = 0;
};

// A LoadedRom with values for some of its tuning keys. Its machines share it.
struct TunedRom {
  std::shared_ptr<const LoadedRom> rom;
  std::vector<std::optional<std::int64_t>> key_values;
  std::uint32_t drop_percent = 0;

  // The first snapshot of each kind that any machine took.
  struct First {
    std::once_flag once;
    emulator::Bytes snapshot;
  };
  mutable First at_first_tick;
  mutable First base;  // which the others are kept as differences from
};

using TunedPointer = std::shared_ptr<const TunedRom>;

}  // namespace framelock::machines
