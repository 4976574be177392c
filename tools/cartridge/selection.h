#pragma once

#include <string>
#include <vector>

#include "tools/cartridge/game_list.h"

namespace framelock::cartridge {

// What the user asked to have in a ROM.
struct Selection {
  std::vector<std::string> levels;  // the built-in ones if there are none
  std::string tuning;               // every built-in one that fits a level, if it is empty
  std::vector<formats::Override> overrides;
  art::ArtRequest art = {};

  // Reads the files as they are now.
  GameList load() const;
};

}  // namespace framelock::cartridge
