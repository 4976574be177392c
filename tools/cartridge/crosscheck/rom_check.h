#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/cartridge/probe_reader.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/cartridge/rom_writer.h"
#include "tools/gba/emulator/console_group.h"

namespace framelock::crosscheck {

// Plays a replay in the ROM and on the host side by side, and compares the worlds' bytes at the
// start and after every frame. Each player has a console, and a cable joins them. The replay must
// outlive it.
class RomCheck {
 public:
  enum class Route : std::uint8_t {
    keypads,
    cartridge,  // one console plays every player's buttons from the ROM itself
  };

  explicit RomCheck(const cartridge::RomReplay& replay, Route route = Route::keypads);

  // Runs one frame of the consoles. Returns false once the check is over.
  bool step();

  // Runs the rest. Returns the first thing that went wrong.
  std::optional<std::string> finish();

  emulator::Cable& cable() { return consoles_.cable(); }
  emulator::Console& console(std::size_t seat = 0) { return consoles_[seat]; }
  const gba::Probe& probe(std::size_t seat = 0) const {
    return cartridge::probe_of(consoles_[seat]);
  }

 private:
  struct Follower {
    cartridge::WorldFeed feed;
    machines::Playhead on_host;
    std::size_t worlds_compared = 0;
    std::uint32_t idle_frames = 0;
  };

  bool is_over() const;
  void follow(std::size_t seat);

  const cartridge::RomReplay& replay_;
  Route route_;
  emulator::ConsoleGroup consoles_;
  std::vector<Follower> followers_;  // by console
  std::optional<std::string> failure_;
};

}  // namespace framelock::crosscheck
