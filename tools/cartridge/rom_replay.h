#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "client-gba/format/probe.h"
#include "tools/machines/loader/loader.h"
#include "tools/machines/playhead.h"

namespace framelock::cartridge {

// A replay of the built-in physics as the ROM can play it: a start, and pads for each frame.
struct RomReplay {
  formats::OwnedPack game;
  int player_count = 1;
  std::vector<sim::Pads> pads = {};
  std::optional<sim::AnyWorld> start = {};  // if `set` lines make it another than the level's

  // It includes the untraced frames. Throws InputError for a replay of another game, and a Fault if
  // a `wait` never ends.
  static RomReplay of(const machines::Playable& playable);

  // Returns the same game on the host, before its first frame.
  machines::Playhead on_host() const;

  // Returns what a seat's keypad holds when the ROM reads it now.
  sim::Pad next_pad(const gba::Probe& probe, std::size_t seat) const {
    const bool due = probe.games_started > 0 && probe.pads_taken < pads.size();
    return due ? pads[probe.pads_taken][seat] : sim::Pad{};
  }
};

sim::AnyWorld world_of(machines::Playhead& playhead);

}  // namespace framelock::cartridge
