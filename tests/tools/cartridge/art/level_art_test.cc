#include "tools/cartridge/art/level_art.h"

#include <cstring>

#include "client-gba/format/art.h"
#include "tests/tools/cartridge/art/files.h"
#include "third_party/catch2.h"

namespace framelock::art {
namespace {

using Catch::Contains;

// One row of tiles, each with its number in binary along its top, and a mark that shows any flip.
Image numbered_tiles(int count) {
  return image_of(8 * count, 8, [](int x, int y) {
    if (x % 8 == 0 && y == 2) return green;
    return y < 2 && (x / 8 >> (8 * y + x % 8) & 1) != 0 ? red : clear;
  });
}

// `tile_at` gives the number of each layer's tile in each column.
Scenery one_row(int columns, int layers, const std::function<int(int, int)>& tile_at) {
  Scenery scenery{.width = 8 * columns, .height = 8, .sheets = {{"tiles.png"}}};
  for (int layer = 0; layer < layers; ++layer) {
    auto& pieces = scenery.layers.emplace_back(Scenery::Layer{"ground"}).pieces;
    for (int column = 0; column < columns; ++column) {
      pieces.push_back({0, {8 * tile_at(layer, column), 0, 8, 8}, {8 * column, 0, 8, 8}});
    }
  }
  return scenery;
}

Scenery each_once(int count) {
  return one_row(count, 1, [](int, int column) { return column; });
}

gba::LevelArt header_of(const Scenery& scenery, const Image& sheet) {
  gba::LevelArt art;
  std::memcpy(static_cast<void*>(&art), make_level_art(scenery, {&sheet, 1}).data(), sizeof art);
  return art;
}

TEST_CASE("a tile and its mirror images take the room of one") {
  Scenery scenery = one_row(5, 1, [](int, int) { return 1; });
  auto& pieces = scenery.layers[0].pieces;
  pieces[1].flip_x = pieces[2].flip_y = pieces[3].flip_x = pieces[3].flip_y = true;
  CHECK(header_of(scenery, numbered_tiles(2)).tile_count == 2);  // with the clear one
}

TEST_CASE("a tile is multiplied by its layer's tint, and faded by its own opacity") {
  const Image white = image_of(8, 8, [](int, int) { return Pixel::of(0xFFFFFF); });
  Scenery scenery = each_once(1);
  scenery.background = 0;
  scenery.layers[0].tint = {255, 128, 0};
  CHECK(header_of(scenery, white).colours[0] == Pixel::of(0xFF8000).on_console());
  scenery.layers[0].pieces[0].opacity = 128;
  CHECK(header_of(scenery, white).colours[0] == Pixel::of(0x804000).on_console());
}

TEST_CASE("layers are kept apart only when they are too many tiles together") {
  const auto pairs = [](int count) {
    return one_row(count * count, 2, [=](int layer, int column) {
      return layer == 0 ? column % count : column / count * 32;
    });
  };
  const Image sheet = numbered_tiles(1024);
  CHECK(header_of(pairs(27), sheet).plane_count == 1);
  CHECK(header_of(pairs(28), sheet).plane_count == 2);
}

TEST_CASE("a level that video memory cannot hold is refused with the numbers and the place") {
  CHECK_NOTHROW(header_of(each_once(735), numbered_tiles(735)));
  CHECK_THROWS_WITH(
      header_of(each_once(800), numbered_tiles(800)),
      Contains("800 different tiles") && Contains("room for 735") && Contains("(5880, 0)"));
  const Image spectrum = image_of(8 * 130, 8, [](int x, int) { return nth_colour(x / 8); });
  CHECK_NOTHROW(header_of(each_once(128), spectrum));
  CHECK_THROWS_WITH(header_of(each_once(130), spectrum),
                    Contains("130 colours") && Contains("room for 128") && Contains("(1024, 0)"));
  CHECK_THROWS_WITH(header_of(each_once(3), numbered_tiles(2)),
                    Contains("cut from (16, 0) in tiles.png, which is only 16x8"));
}

}  // namespace
}  // namespace framelock::art
