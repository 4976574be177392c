#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/pad.h"
#include "tools/emulator/sdl.h"

namespace framelock::emulator {

// What the user asks of the emulator, not of the game.
enum class Request : std::uint8_t { quit, freeze, advance, restart, full_screen };

// The keyboard and the game controllers, which may come and go.
class Controls {
 public:
  // Takes in events up to the next request.
  std::optional<Request> poll();

  // What is held, and what was tapped since the last call, however briefly.
  sim::Pad take_pad();

 private:
  sim::Pad held() const;
  void open_controllers();

  SdlSubsystem subsystem_{SDL_INIT_GAMECONTROLLER};
  std::vector<SdlPointer<SDL_GameController, SDL_GameControllerClose>> controllers_;
  // SDL's own table runs ahead of the events, and would give a frame a key pressed after it.
  std::bitset<SDL_NUM_SCANCODES> keys_down_;
  sim::Pad tapped_;
};

}  // namespace framelock::emulator
