#pragma once

#include <cstdint>
#include <optional>

#include "client-gba/format/probe.h"

namespace framelock::emulator {

// Every world that a ROM publishes, once each and in order. Each game begins with that of frame 0.
// Empty it after each emulated frame, for the ROM keeps only the latest few.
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

}  // namespace framelock::emulator
