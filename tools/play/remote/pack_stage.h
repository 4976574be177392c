#pragma once

#include <deque>
#include <functional>
#include <utility>

#include "tools/cartridge/selection.h"
#include "tools/gba/emulator/console.h"
#include "tools/gba/emulator/virtual_cable.h"
#include "tools/gba/emulator/world_feed.h"
#include "tools/play/recorder.h"
#include "tools/play/remote/stage.h"

namespace framelock::play {

// framelock's own ROM on one console, whose cable leads to an adapter.
class PackStage final : public Stage {
 public:
  struct Options {
    std::size_t seat = 0;
    std::size_t player_count = 0;
    bool is_scripted = false;  // with no countdown, and no way back to the lobby
    bool draws = false;
    Recorder* recorder = nullptr;
  };

  // It is asked for the pad of a frame of the game, or of frame 0 before that.
  using Keypad = std::function<sim::Pad(std::uint32_t frame)>;

  PackStage(cartridge::GameList game_list, const Options& options, Keypad keypad,
            emulator::VirtualCable::Exchange exchange);

  // One of the display's. `on_confirmed` is given each state that has become final.
  void run_frame(bool is_shown, const std::function<void(const sim::AnyWorld&)>& on_confirmed);

  const gba::Probe& probe() const { return console_.probe(); }

  std::span<const std::uint32_t> picture(std::size_t) const override { return console_.picture(); }
  std::vector<std::int16_t> take_sound() override { return console_.take_sound(); }
  void record_to(std::uint32_t frame) override;

 private:
  cartridge::GameList game_list_;
  Options options_;
  emulator::Console console_;
  emulator::VirtualCable cable_;
  emulator::WorldFeed feed_;
  std::deque<std::pair<sim::Pads, sim::AnyWorld>> unrecorded_;
};

}  // namespace framelock::play
