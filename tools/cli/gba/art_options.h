#pragma once

#include <fmt/core.h>

#include <vector>

#include "tools/cartridge/art/art.h"
#include "tools/cli/command.h"

namespace framelock::cli {

struct ArtOptions {
  std::vector<Option> options_with(std::vector<Option> own) {
    own.insert(
        own.end(),
        {{"--title", "TEXT", &request.title, "The game's name, for the menu and the ROM's header"},
         {"--hero", "FILE", &request.hero, "The player's pictures: a PNG, a BMP or an .aseprite"},
         {"--hero-frames", "TEXT", &request.hero_frames,
          "Their size and use, as in '32x16 idle=1-2 walk=3-8 jump=9'"},
         {"--tiles", "", &request.draws_tiles, "Draw a Tiled or LDtk map with its own tilesets"}});
    return own;
  }

  // The reading may rest on a guess, so it is shown in the form that corrects it.
  static void report(const art::Art& art) {
    if (art.hero_reading.empty()) return;
    fmt::print(stderr, "hero: read as --hero-frames '{}'\n", art.hero_reading);
  }

  art::ArtRequest request;
};

}  // namespace framelock::cli
