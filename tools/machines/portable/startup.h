#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/replay.h"
#include "tools/gba/emulator/sync_rule.h"
#include "tools/gba/symbols/watch.h"

namespace framelock::machines {

// What a game file's `tick` means for its ROM.
struct TickRule : emulator::SyncRule {
  // This many sync points come before the first tick, and see no button held.
  std::uint32_t skipped = 0;
};

// All that it takes to play a ROM as its game file says, with no file and no ELF. startup.proto
// explains the fields. No watch is a local.
struct Startup {
  static constexpr int version = 1;

  struct Key {
    symbols::Watch watch;
    std::int64_t raw = 0;
  };

  struct Column : formats::Column {
    symbols::Watch watch;
  };

  // The bytes may be a stranger's. Throws InputError.
  static Startup parse(std::string_view bytes);
  std::string bytes() const;

  std::string start = {};
  bool is_multiboot = false;
  std::vector<emulator::Overlay> overlays = {};
  TickRule tick = {};
  std::uint32_t max_frames_without_tick = 600;
  std::uint32_t drop_percent = 0;
  std::vector<Key> keys = {};
  std::vector<std::string> setups = {};
  std::vector<Column> columns = {};
  std::string game_file = {};
  std::vector<formats::KeyLine> key_lines = {};
};

// Returns a digest of a ROM's tick and its cable's losses. `keys` has " NAME=RAW" for each key that
// was given a value.
std::string settings_digest(const TickRule& tick, std::uint32_t drop_percent,
                            std::string_view keys);

// Returns what the players of a room compare, to know that their ROMs start alike.
std::string start_digest(std::string_view settings, std::uint32_t setup_digest);

}  // namespace framelock::machines
