#include "tools/cartridge/art/hero.h"

#include "tests/tools/cartridge/art/files.h"
#include "third_party/catch2.h"
#include "tools/cartridge/art/decode.h"

namespace framelock::art {
namespace {

using Catch::Contains;

std::string reading_of(const Image& sheet, std::string_view layout = "") {
  return make_hero({{{sheet}}}, PoseLayout::parse(layout)).reading;
}

// Each frame has a box, `gap` pixels in from its sides and its top.
Image boxes(Size frame, int columns, int rows, int gap, Pixel behind = clear) {
  return image_of(frame.width * columns, frame.height * rows, [&](int x, int y) {
    const int across = x % frame.width;
    const int down = y % frame.height;
    const bool is_in = across >= gap && across < frame.width - gap && down >= gap;
    return is_in ? nth_colour(x / frame.width + y / frame.height) : behind;
  });
}

std::string reading_of_tags(const std::vector<std::string>& names) {
  Animation animation;
  for (const std::string& name : names) {
    animation.tags.push_back({name, animation.frames.size(), animation.frames.size()});
    animation.frames.push_back({boxes({8, 8}, 1, 1, 1)});
  }
  return make_hero(animation, {}).reading.substr(4);
}

TEST_CASE("a sheet is cut at its gaps, or into squares if it has none") {
  CHECK(reading_of(boxes({16, 16}, 1, 4, 2)) == "16x16 idle=1 walk=2-4");
  CHECK(reading_of(boxes({32, 16}, 1, 6, 3)) == "32x16 idle=1 walk=2-6");
  CHECK(reading_of(boxes({16, 24}, 6, 1, 1)) == "16x24 idle=1 walk=2-6");
  CHECK(reading_of(boxes({32, 32}, 3, 1, 13)) == "32x32 idle=1 walk=2-3");
  CHECK(reading_of(boxes({24, 16}, 2, 3, 2)) == "24x16 idle=1-2 walk=3-4 jump=5-6");
  CHECK(reading_of(boxes({16, 16}, 4, 1, 0)) == "16x16 idle=1 walk=2-4");
  CHECK(reading_of(boxes({16, 32}, 1, 1, 2)) == "16x32 idle=1");
  CHECK(reading_of(boxes({64, 64}, 1, 1, 2)) == "64x64 idle=1");
}

TEST_CASE("a picture with no alpha has the colour of its corners, or magenta, for clear") {
  const Bytes wanted = make_hero({{{boxes({16, 16}, 4, 1, 2)}}}, {}).bytes;
  CHECK(make_hero({{{boxes({16, 16}, 4, 1, 2, green)}}}, {}).bytes == wanted);
  const auto stripe = [](Pixel behind) {
    return make_hero({{{image_of(8, 8, [&](int, int y) { return y < 4 ? behind : red; })}}}, {});
  };
  CHECK(stripe(Pixel::of(0xFF00FF)).bytes == stripe(clear).bytes);
}

TEST_CASE("a layout overrules the guess") {
  const Image sheet = boxes({16, 16}, 8, 1, 2);
  CHECK(reading_of(sheet, " 32X16,Run=2-3\tjump=4 ") == "32x16 idle=2 walk=2-3 jump=4");
  CHECK_THROWS_WITH(reading_of(sheet, "24x16"), Contains("24x16 do not fill a picture of 128x16"));
  CHECK_THROWS_WITH(reading_of(sheet, "walk=2-9"), Contains("frame 9, and this has 8 frames"));
  CHECK_THROWS_WITH(reading_of(sheet, "wakl=2"), Contains("did you mean"));
  CHECK_THROWS_WITH(reading_of(sheet, "walk=0-3"), Contains("counted from 1"));
  CHECK_THROWS_WITH(reading_of(sheet, "walk=1 run=2"), Contains("already given"));
}

TEST_CASE("tags name animations as artists write them") {
  CHECK(reading_of_tags({"STANDING", "Run", "player_jump", "Falling", "wallSlide", "Dash",
                         "ladder"}) == "idle=1 walk=2 jump=3 fall=4 slide=5 dash=6 climb=7");
  CHECK(reading_of_tags({"Slime Idle", "Walking", "Player Death"}) == "idle=2 walk=2 death=3");
  CHECK(reading_of_tags({"Idle - axe", "Jump attack - axe", "Jump - axe", "Walk - bow"}) ==
        "idle=1 jump=3");
  CHECK(reading_of_tags({"walk_left", "walk_right", "wall jump"}) == "idle=2 walk=2");
  CHECK(reading_of_tags({"Kaiju", "Shadow"}) == "idle=1");
}

TEST_CASE("a tag plays backward, or to and fro, as Aseprite plays it") {
  const auto order = [](bool is_reversed, bool bounces) {
    const std::string tags = AsepriteFile::tags({{"idle", 0, 3, is_reversed, bounces}});
    return poses_by_tag(decode(AsepriteFile{.frames = {{tags}, {}, {}, {}}}.bytes()).tags)[0];
  };
  using Order = std::vector<std::size_t>;
  CHECK(order(true, false) == Order{3, 2, 1, 0});
  CHECK(order(false, true) == Order{0, 1, 2, 3, 2, 1});
  CHECK(order(true, true) == Order{3, 2, 1, 0, 1, 2});
}

TEST_CASE("a hero that a sprite cannot hold is refused with the numbers and the place") {
  const auto of_colours = [](int count) {
    return image_of(
        8, 8, [&](int x, int y) { return 8 * y + x < count ? nth_colour(8 * y + x) : clear; });
  };
  CHECK_NOTHROW(reading_of(of_colours(15)));
  CHECK_THROWS_WITH(reading_of(of_colours(20)), Contains("has 20 colours") &&
                                                    Contains("holds 15") &&
                                                    Contains("#780000, at (7, 1) in frame 1"));
  CHECK_NOTHROW(reading_of(boxes({96, 80}, 1, 1, 16)));
  CHECK_THROWS_WITH(reading_of(boxes({97, 80}, 1, 1, 16)), Contains("65x64") && Contains("64x64"));
  CHECK_THROWS_WITH(reading_of(Image(16, 16)), Contains("transparent"));
  CHECK_THROWS_WITH(reading_of(image_of(8, 2048, [](int, int) { return red; })),
                    Contains("256 frames, and a hero may have 255"));
}

}  // namespace
}  // namespace framelock::art
