#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/pad.h"
#include "tools/play/desktop/sdl.h"
#include "tools/play/pad_latch.h"
#include "tools/play/request.h"

namespace framelock::play {

// Returns a reminder of the main keys.
std::string describe_keys(std::size_t player_count);

// The keyboard and the game controllers, which may come and go. A lone player has all of them.
// Several share the keyboard, and take the controllers in order.
class Controls {
 public:
  explicit Controls(std::size_t player_count = 1) : player_count_(player_count) {}

  // Takes in events up to the next request.
  std::optional<Request> poll();

  // Returns what is held, and what was tapped since the last call. Opposite directions cancel.
  sim::Pad take_pad(std::size_t seat = 0);
  sim::Pads take_pads();

 private:
  sim::Pad held(std::size_t seat) const;
  bool owns(std::size_t seat, std::size_t controller) const {
    return player_count_ == 1 || seat == controller;
  }
  void note_tap(const SDL_Event& event, std::size_t seat);
  void open_controllers();

  std::size_t player_count_;
  SdlSubsystem subsystem_{SDL_INIT_GAMECONTROLLER};
  std::vector<SdlPointer<SDL_GameController, SDL_GameControllerClose>> controllers_;
  // SDL's own table runs ahead of the events, and would give a frame a key pressed after it.
  std::bitset<SDL_NUM_SCANCODES> keys_down_;
  std::array<PadLatch, sim::max_players> pads_;
};

}  // namespace framelock::play
