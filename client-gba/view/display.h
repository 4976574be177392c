#pragma once

// The next picture is drawn in ordinary memory, at any time, and shown at the vertical blank.

#include <array>
#include <cstdint>

#include "client-gba/art/font.h"
#include "client-gba/art/scenery.h"
#include "client-gba/format/art.h"
#include "sim/platformer/list.h"

namespace framelock::gba {

inline constexpr int screen_width = 240;  // pixels
inline constexpr int screen_height = 160;
inline constexpr int screen_columns = screen_width / 8;
inline constexpr int screen_rows = screen_height / 8;
inline constexpr int map_side = 32;  // tiles, after which a layer wraps round

// These say where each set of background tiles starts in video memory, and give its palette.
namespace tiles {
inline constexpr int terrain = 0;
inline constexpr int distance = terrain + art::terrain_tiles.size();
inline constexpr int sky = distance + art::distance_tiles.size();
inline constexpr int big_letters = sky + art::sky_tiles.size();
inline constexpr int trim = big_letters + art::big_letters.size();
inline constexpr int bare_letters = trim + art::trim_tiles.size();
inline constexpr int panel_letters = bare_letters + art::bare_letters.size();
}  // namespace tiles

namespace palettes {
enum : int { terrain, distance, sky, first_text };
}

// A cell is one tile's place in a layer.
struct Cell {
  static constexpr int mirrored = 1 << 10;
  static constexpr int upside_down = 1 << 11;

  std::uint16_t bits = 0;

  static constexpr Cell of(int tile, int palette, int flips = 0) {
    return {static_cast<std::uint16_t>(tile | flips | palette << 12)};
  }

  constexpr int tile() const { return bits & (mirrored - 1); }
};

template <int Rows>
using Layer = std::array<std::array<Cell, map_side>, Rows>;

struct Offset {
  int x = 0;
  int y = 0;
};

// A sprite is 16 by 16 pixels. This is its layout in the console's memory.
struct alignas(4) Sprite {
  static constexpr int side = 16;
  static constexpr int mirrored = 1 << 12;
  static constexpr int size = 1 << 14;
  static constexpr int depth = 1 << 10;  // just in front of the level

  std::array<std::uint16_t, 4> attributes{};
};

struct Canvas {
  alignas(4) Layer<screen_rows> text{};
  alignas(4) Layer<map_side> level{};
  alignas(4) Layer<map_side> back_plane{};  // of a level's own art
  Look look;
  std::array<std::uint8_t, sim::max_players> own_hero_pictures{};
  Offset camera;                            // the level's pixel at the top left of the screen
  platformer::List<Sprite, 128> sprites{};  // the first is in front
};

extern constinit Canvas canvas;

// Puts a sprite behind those on the canvas, if it is in view and there is room. `corner` is in the
// level, and `attributes` lack only the place and the depth.
[[gnu::always_inline]] inline void add_if_in_view(Offset corner, Offset size,
                                                  std::array<int, 3> attributes) {
  const int x = corner.x - canvas.camera.x;
  const int y = corner.y - canvas.camera.y;
  // A sprite's position wraps round, so one far away would show.
  if (x <= -size.x || x >= screen_width || y <= -size.y || y >= screen_height) return;
  if (canvas.sprites.is_full()) return;
  canvas.sprites.add({{static_cast<std::uint16_t>((y & 0xFF) | attributes[0]),
                       static_cast<std::uint16_t>((x & 0x1FF) | attributes[1]),
                       static_cast<std::uint16_t>(Sprite::depth | attributes[2])}});
}

// Adds a built-in picture, as `add_if_in_view` does.
[[gnu::always_inline]] inline void add_sprite(Offset corner, int picture, int palette,
                                              bool is_mirrored = false) {
  add_if_in_view(
      corner, {Sprite::side, Sprite::side},
      {0, Sprite::size | (is_mirrored ? Sprite::mirrored : 0), picture * 4 | palette << 12});
}

// Adds a picture of the user's own hero. Each seat can show one picture at a time.
void add_own_hero(Offset corner, std::uint8_t picture, std::size_t seat, bool is_mirrored);

// Clears whatever a loader has left in video memory, and loads the built-in art.
void start_display();

// Waits for the vertical blank, and shows the canvas.
void present();

// Returns the cycles of work since the vertical blank that `present` last waited for.
std::uint32_t cycles_this_frame();

}  // namespace framelock::gba
