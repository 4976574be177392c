#pragma once

// These columns tell how a ROM keeps to its frames. Conditions can name them, and no golden has
// them.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/column.h"
#include "tools/gba/emulator/console_group.h"
#include "tools/gba/symbols/symbols.h"

namespace framelock::machines {

inline constexpr std::string_view lag_frames_column = "lag_frames";
inline constexpr std::string_view lag_streak_column = "lag_streak";
inline constexpr std::string_view cpu_column = "cpu";
inline constexpr std::string_view bad_accesses_column = "bad_accesses";
inline constexpr std::string_view bad_writes_column = "bad_writes";

// `subject` is a column, with or without its player.
constexpr bool is_meter_of_time(std::string_view subject) {
  const std::string_view column = subject.substr(subject.rfind('.') + 1);
  return column == cpu_column || column == lag_frames_column || column == lag_streak_column;
}

// What a console's meters show at a sync point.
struct Budget {
  static Budget of(const emulator::ConsoleGroup& consoles, std::size_t seat);

  // Returns the share of a tick's time that the CPU was busy, in tenths of a percent.
  static std::uint32_t cpu_of(std::uint32_t busy_cycles, std::uint32_t tick_cycles,
                              std::uint32_t frames_per_tick);

  // Returns the columns. A watch may take the name of any but lag_frames, and then hides it.
  static std::vector<formats::Column> columns(const std::vector<formats::Column>& watched,
                                              emulator::SyncRule::Kind tick);

  std::uint32_t lag_frames = 0;    // since power-on
  std::uint32_t bad_accesses = 0;  // since power-on
  std::uint32_t bad_writes = 0;    // since power-on
  std::uint32_t cpu = 0;           // of the last tick, in tenths of a percent
};

// The first bad access and the first bad write of some stretch of play.
struct FirstBad {
  std::optional<emulator::BadAccess> access;
  std::optional<emulator::BadAccess> write;
};

// Returns text such as "a write of 2 bytes to 0x00000004, by hero.c:12 in hurt". `elf` may be null.
std::string describe(const emulator::BadAccess& access, const symbols::Symbols* elf);

}  // namespace framelock::machines
