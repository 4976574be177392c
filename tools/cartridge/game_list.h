#pragma once

#include <filesystem>
#include <span>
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

  // Adds the level with each tuning whose body has room at its start. Throws if none has.
  void add(const formats::LevelFile& level, const std::filesystem::path& file,
           std::span<const formats::NamedTuning> tunings);

  // Returns the files that the games came from, each once.
  std::vector<std::filesystem::path> files() const;
  // Returns what a replay of that game must name.
  formats::Scenario scenario(std::size_t game, std::size_t player_count) const {
    return {games[game], static_cast<int>(player_count), origins[game].level, origins[game].tuning};
  }
};

}  // namespace framelock::cartridge
