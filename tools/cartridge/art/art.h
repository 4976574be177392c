#pragma once

// A user's own art for a ROM.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace framelock::art {

struct Art {
  std::vector<std::uint8_t> block = {};  // a gba::ArtHeader and its parts; empty if there is none
  std::string title = {};
  std::string hero_reading = {};  // how the hero's file was understood
  std::vector<std::filesystem::path> files = {};
};

// An empty field keeps the built-in art.
struct ArtRequest {
  std::string title = {};
  std::filesystem::path hero = {};
  std::string hero_frames = {};
  bool draws_tiles = false;

  bool is_empty() const {
    return title.empty() && hero.empty() && hero_frames.empty() && !draws_tiles;
  }

  // Reads the files as they are now. `levels` has the file of each of the ROM's packs.
  Art load(std::span<const std::filesystem::path> levels) const;
};

}  // namespace framelock::art
