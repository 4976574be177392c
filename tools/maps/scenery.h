#pragma once

// How a map looks, as plain data: its visible tiles, less those that stand for coins, enemies and
// platforms, and the tile objects that are terrain. No image is opened here.

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace framelock::maps {

struct Scenery {
  // Lengths are in pixels.
  struct Rectangle {
    std::int32_t x = 0, y = 0, width = 0, height = 0;

    bool operator==(const Rectangle&) const = default;
  };

  // One image. A tileset that is a collection of images gives one for each that is used.
  struct Sheet {
    std::filesystem::path image;
    std::optional<std::uint32_t> transparent = {};  // 0xRRGGBB
  };

  struct Piece {
    std::uint32_t sheet = 0;
    Rectangle source;  // in the sheet's image
    Rectangle place;   // in the level or outside it; its size may differ from the source's
    // The diagonal flip, which swaps x and y, comes first.
    bool flip_diagonal = false, flip_x = false, flip_y = false;
    std::uint8_t opacity = 255;
  };

  struct Layer {
    std::string name;
    double opacity = 1;
    std::vector<Piece> pieces = {};                   // from the back
    std::array<std::uint8_t, 3> tint{255, 255, 255};  // multiplies red, green and blue
  };

  std::int32_t width = 0;  // of the level, in pixels
  std::int32_t height = 0;
  std::optional<std::uint32_t> background = {};  // 0xRRGGBB
  std::vector<Sheet> sheets = {};
  std::vector<Layer> layers = {};  // from the back
};

struct Map;
struct MarksFile;

// Throws if a visible tile has no image to come from.
Scenery scenery_of(const Map& map, const MarksFile& marks);

}  // namespace framelock::maps
