#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/emulator/console.h"
#include "tools/emulator/rom_image.h"
#include "tools/emulator/world_feed.h"

namespace framelock::emulator {

// Plays a script in the ROM and on the host side by side, and compares the worlds' bytes at the
// start and after every frame. One player's buttons go through the keypad; those of several are
// played from the cartridge. The script must outlive it.
class RomCheck {
 public:
  explicit RomCheck(const Script& script, Console::Options options = {});

  // Runs one frame of the console. False once the check is over.
  bool step();

  // Runs the rest. Returns the first thing that went wrong.
  std::optional<std::string> finish();

  Console& console() { return console_; }

 private:
  void compare(const sim::World& in_rom);

  const Script& script_;
  Console console_;
  WorldFeed feed_;
  sim::World on_host_;
  std::size_t worlds_compared_ = 0;
  int idle_frames_ = 0;
  std::optional<std::string> failure_;
};

}  // namespace framelock::emulator
