#pragma once

#include <deque>
#include <functional>

#include "tools/cartridge/probe_reader.h"
#include "tools/gba/emulator/virtual_cable.h"
#include "tools/machines/live_machine.h"

namespace framelock::cartridge {

// framelock's own ROM, in real time. A tick is a frame of its physics in the latest game.
class CartridgeMachine final : public machines::LiveMachine {
 public:
  struct Options {
    std::size_t consoles = 1;
    bool has_cable = true;
    bool skips_lobby = false;  // before the first game
    // If this is false it ignores the track, since buttons also work its menus.
    bool plays_track = false;
    // This may give a console's pad for a frame of the game, in place of the one that is held.
    std::function<std::optional<sim::Pad>(std::size_t console, std::uint32_t frame)> script = {};
    // This is given each final world of the first console. That of frame 0 begins a game.
    std::function<void(const sim::AnyWorld&, const sim::Pads&, const gba::Probe&)> on_world = {};
  };

  CartridgeMachine(emulator::ByteView rom, Options options);

  // Gives the next console that seat, on a cable whose other ends are `exchange`.
  void plug_in(std::size_t seat, std::size_t player_count,
               emulator::VirtualCable::Exchange exchange);

  const gba::Probe& probe() const { return probe_of(consoles_[0]); }

  emulator::ConsoleGroup& consoles() override { return consoles_; }
  void run_frame(machines::InputTrack& track, const sim::Pads& held) override;
  std::uint32_t ticks(std::size_t seat) const override {
    return probe_of(consoles_[seat]).pads_taken;
  }
  std::optional<machines::Fault> fault() override;

 private:
  sim::Pad pad_for(std::size_t seat, machines::InputTrack& track, sim::Pad held) const;

  Options options_;
  emulator::ConsoleGroup consoles_;
  std::deque<emulator::VirtualCable> cables_;
  WorldFeed feed_;
  std::uint32_t frame_of_last_tick_ = 0;  // of video
};

}  // namespace framelock::cartridge
