#pragma once

// Reads what framelock's own ROM tells an emulator about itself.

#include <optional>

#include "client-gba/format/probe.h"
#include "tools/gba/emulator/console_group.h"

namespace framelock::cartridge {

// The largest level takes the ROM a few seconds to check.
inline constexpr std::uint32_t max_idle_frames = 20 * 60;

// The probe lies at the start of work RAM, and stays there for as long as the console lives.
inline const gba::Probe& probe_of(const emulator::Console& console) {
  return *reinterpret_cast<const gba::Probe*>(console.work_ram().data());
}

// Returns what the first player presses in the lobby to start as soon as everyone is there.
inline sim::Pad start_when_ready(const emulator::ConsoleGroup& consoles) {
  const bool is_ready = probe_of(consoles[0]).players_ready == consoles.size();
  return is_ready ? sim::Pad{}.with(sim::Button::start) : sim::Pad{};
}

// The ROM may read its keys at any time, so it is given them at each read.
inline std::vector<emulator::ConsoleGroup::Seat> seats_for(emulator::ByteView rom,
                                                           std::size_t count, bool draws = false) {
  return {count,
          {emulator::RomImage(rom), {.draws = draws, .sync = {emulator::SyncRule::Kind::keys}}}};
}

// Gives every world that a ROM publishes, once each and in order. Each game begins with frame 0.
// Empty it after each emulated frame, since the ROM keeps only the latest few.
class WorldFeed {
 public:
  std::optional<sim::AnyWorld> next(const gba::Probe& probe) {
    if (game_ != probe.games_started) *this = WorldFeed(probe.games_started);
    if (taken_ >= probe.worlds_published) return std::nullopt;
    return probe.worlds[taken_++ % probe.worlds.size()];
  }

  explicit WorldFeed(std::uint32_t game = 0) : game_(game) {}

 private:
  std::uint32_t game_;
  std::uint32_t taken_ = 0;
};

}  // namespace framelock::cartridge
