#pragma once

// Turns pictures drawn as rows of text into the console's tiles, at compile time.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace framelock::gba::art {

using Colour = std::uint16_t;
using Palette = std::array<Colour, 16>;

// A tile is 8 by 8 pixels of 4 bits, with a word for each row.
using Tile = std::array<std::uint32_t, 8>;

constexpr Colour rgb(std::uint32_t hex) {
  return static_cast<Colour>((hex >> 19 & 31) | (hex >> 11 & 31) << 5 | (hex >> 3 & 31) << 10);
}

// These are never defined, so that reaching one stops the build with its name.
void this_pixel_is_not_in_the_legend();
void this_row_has_the_wrong_length();

// A sheet has equal pictures side by side, a space apart, with an empty line between bands.
class Sheet {
 public:
  // `legend` has a character for each colour of the palette, in order. The first is clear.
  constexpr Sheet(int width, int height, std::string_view legend, std::string_view rows)
      : width_(width), height_(height), rows_(rows.data() + 1) {
    for (std::size_t i = 0; i < legend.size(); ++i) colours_[legend[i]] = static_cast<int>(i) + 1;
    while (rows_[line_ - 1] != '\n') ++line_;
  }

  // Returns the clear colour outside the picture.
  constexpr int pixel(int picture, int x, int y) const {
    if (x < 0 || x >= width_ || y < 0 || y >= height_) return 0;
    const int across = line_ / (width_ + 1);
    const int row = picture / across * (height_ * line_ + 1) + y * line_;
    if (rows_[row + line_ - 1] != '\n') this_row_has_the_wrong_length();
    const int colour = colours_[rows_[row + picture % across * (width_ + 1) + x]];
    if (colour == 0) this_pixel_is_not_in_the_legend();
    return colour - 1;
  }

 private:
  int width_;
  int height_;
  const char* rows_;
  int line_ = 1;                    // characters, with the newline
  std::array<int, 128> colours_{};  // by character, plus 1
};

// Cuts `Count` square pictures of `Side` tiles into tiles, row by row. `pixel` takes the picture,
// x and y.
template <std::size_t Count, std::size_t Side = 1>
constexpr std::array<Tile, Count * Side * Side> cut_tiles(auto pixel) {
  std::array<Tile, Count * Side * Side> tiles{};
  constexpr int side = Side;
  for (int index = 0; index < static_cast<int>(tiles.size()); ++index) {
    for (int y = 0; y < 8; ++y) {
      std::uint32_t row = 0;
      for (int x = 7; x >= 0; --x) {
        row = row << 4 |
              pixel(index / (side * side), index % side * 8 + x, index / side % side * 8 + y);
      }
      tiles[index][y] = row;
    }
  }
  return tiles;
}

}  // namespace framelock::gba::art
