#pragma once

// The ROM tells an emulator about itself through the probe. The game never reads it back, and the
// ROM and its reader are built together, so it has no version.

#include <array>
#include <cstdint>
#include <type_traits>

#include "sim/engine/any_world.h"

namespace framelock::gba {

inline constexpr std::uint32_t probe_address = 0x02000000;
inline constexpr std::uint32_t cycles_per_frame = 280'896;

enum class Screen : std::uint32_t {
  booting,
  error,
  menu,
  playing,
  paused,
  won,
  watching,
  hashes_match,
  hashes_differ,
  hashes_unchecked,
  lobby,
  countdown,
  link_lost,
  desync,
};

struct Probe {
  Screen screen = Screen::booting;
  std::uint32_t games_started = 0;
  std::uint32_t players_ready = 0;  // in the lobby, or 0 if a game could not start

  // The rest is about the latest game.
  std::uint32_t pack_index = 0;
  std::uint32_t is_recorded = 0;  // 0 while an old recording is watched
  std::uint32_t world_address = 0;
  std::uint32_t pads_taken = 0;  // so the keypad is next read for the frame after this many
  std::uint32_t save_is_full = 0;
  std::uint32_t dropped_frames = 0;
  std::uint32_t rollback_depth = 0;  // frames played again in the latest frame
  std::uint32_t stalled_frames = 0;  // spent waiting for other consoles
  std::uint32_t worst_tick_cycles = 0;
  std::uint32_t worst_frame_cycles = 0;    // all the work between two vertical blanks
  std::uint32_t worlds_published = 0;      // the start, then one for each frame that is final
  std::array<sim::AnyWorld, 32> worlds{};  // a ring, by frame
  std::array<sim::Pads, 32> pads{};        // that led to each
};

static_assert(std::is_trivially_copyable_v<Probe> && alignof(Probe) == 4);

}  // namespace framelock::gba
