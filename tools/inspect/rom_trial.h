#pragma once

#include <optional>
#include <string>

#include "tools/formats/game_file.h"
#include "tools/inspect/tick_log.h"

namespace framelock::inspect {

// What some seconds of play have shown of a ROM.
struct RomTrial {
  std::string tick;
  std::optional<TickLog> log;  // empty if the ROM failed before its first tick
  std::string fault;           // that ended the play, if any did
};

// Plays the ROM of a game file under each likely `tick`, and returns the first that suits it.
// Throws InputError.
RomTrial try_rom(formats::GameFile file);

}  // namespace framelock::inspect
