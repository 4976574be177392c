#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/cartridge/art/art.h"
#include "tools/formats/owned_pack.h"
#include "tools/formats/replay.h"

namespace framelock::cartridge {

// The games in a ROM, with the files that each came from. A built-in has an empty path.
struct GameList {
  struct Origin {
    std::filesystem::path level;
    std::filesystem::path tuning;
  };

  std::vector<formats::OwnedPack> games;
  std::vector<Origin> origins;
  std::vector<std::filesystem::path> tilesets = {};  // of the levels that are Tiled maps
  art::Art art = {};

  // Returns the files that the games came from, each once.
  std::vector<std::filesystem::path> files() const;
  // Returns what a replay of that game must name.
  formats::Scenario scenario(std::size_t game, std::size_t player_count) const {
    return {games[game], static_cast<int>(player_count), origins[game].level, origins[game].tuning};
  }
};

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
