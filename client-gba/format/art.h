#pragma once

// A user's own art is stored in the form that video memory takes, at the end of a cartridge's
// contents. It always travels with the program that reads it. Each part is aligned to a word.

#include <array>
#include <cstddef>
#include <cstdint>

#include "client-gba/format/cartridge.h"

namespace framelock::gba {

// The first seven are the cores' animations, in their order.
enum class Pose : std::uint8_t { idle, walk, jump, fall, slide, dash, climb, win, death, count };

inline constexpr std::size_t pose_count = static_cast<std::size_t>(Pose::count);

// Its pictures follow it, each in tiles of 4 bits a pixel, row by row.
struct alignas(4) HeroArt {
  static constexpr int max_side = 64;             // pixels
  static constexpr std::size_t max_colours = 15;  // besides clear
  static constexpr std::size_t max_steps = 255;

  using Palette = std::array<std::uint16_t, max_colours + 1>;

  struct Step {
    std::uint8_t picture = 0;
    std::uint8_t frames = 0;  // for which it shows
  };

  struct Animation {
    std::uint8_t first_step = 0;
    std::uint8_t step_count = 0;  // only that of a death may be 0
  };

  std::array<Palette, sim::max_players> palettes{};
  std::uint8_t width = 0;  // pixels
  std::uint8_t height = 0;
  std::uint8_t shape = 0;  // the same, as a sprite's attributes give it
  std::uint8_t size = 0;
  std::int16_t feet_x = 0;  // from the top left, when it faces right
  std::int16_t feet_y = 0;
  std::array<Animation, pose_count> animations{};
  std::array<Step, max_steps> steps{};

  std::size_t picture_bytes() const { return std::size_t{width} * height / 2; }
  const std::uint8_t* picture(std::size_t index) const {
    return reinterpret_cast<const std::uint8_t*>(this + 1) + index * picture_bytes();
  }
};

// Its tiles follow it, at 8 bits a pixel, and then the cells of each plane, from the front.
struct alignas(4) LevelArt {
  // The built-in art and the text keep the rest of video memory.
  static constexpr std::size_t first_tile = 160;  // which is clear
  static constexpr std::size_t max_tiles = 736;
  static constexpr std::size_t first_colour = 128;
  static constexpr std::size_t max_colours = 128;
  static constexpr std::size_t max_planes = 2;
  static constexpr std::size_t tile_bytes = 64;

  std::array<std::uint16_t, max_colours> colours{};
  std::uint16_t columns = 0;
  std::uint16_t rows = 0;
  std::uint16_t tile_count = 0;
  std::uint16_t plane_count = 0;
  std::uint16_t has_backdrop = 0;  // or else the built-in sky is behind it
  std::uint16_t backdrop = 0;

  const std::uint8_t* tiles() const { return reinterpret_cast<const std::uint8_t*>(this + 1); }
  const std::uint16_t* cells(std::size_t plane, std::size_t row) const {
    return reinterpret_cast<const std::uint16_t*>(tiles() + tile_count * tile_bytes) +
           (plane * rows + row) * columns;
  }
};

struct ArtHeader {
  static constexpr std::size_t max_title = 28;

  std::array<char, max_title> title{};
  std::uint32_t title_size = 0;
  // These count bytes from the start of this header, or are 0 for the built-in art.
  std::uint32_t hero_at = 0;
  std::array<std::uint32_t, max_packs> level_at{};  // by pack
};

// Points to the art of one game. Null stands for the built-in art.
struct Look {
  const HeroArt* hero = nullptr;
  const LevelArt* level = nullptr;
};

}  // namespace framelock::gba
