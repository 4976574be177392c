#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tools/emulator/sync_rule.h"
#include "tools/machines/game_source.h"
#include "tools/machines/rom/rom_files.h"
#include "tools/machines/stored_key.h"

namespace framelock::machines {

// A user's ROM with all that its game file says of it looked up. Throws InputError.
struct LoadedRom {
  LoadedRom(SourcePointer from, const std::optional<StateLayout>& state);

  struct Key : StoredKey {
    symbols::Watch watch;
  };

  const formats::GameFile& file() const { return source->file; }
  std::size_t seats() const { return saves.size(); }

  SourcePointer source;
  std::shared_ptr<const RomFiles> shared_files;
  const RomFiles& files = *shared_files;
  const std::string& digest = files.digest;
  emulator::SyncRule sync;
  std::vector<emulator::Bytes> saves;   // for each seat
  std::vector<symbols::Watch> watches;  // for each column, from the game's first
  formats::Columns columns;             // which end with lag_frames
  std::vector<Key> keys;
  std::uint32_t state_address = 0;  // of a core's state
  std::uint32_t state_size = 0;
};

// The same with a value for some of its keys. Its machines share it.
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

// How a trace shows it. Throws InputError for a scale that it cannot.
formats::Column column_of(std::string name, const symbols::Format& format);

}  // namespace framelock::machines
