#include <gif_lib.h>

#include <memory>

#include "tests/tools/verify/report/games.h"
#include "third_party/catch2.h"
#include "tools/verify/report/gif/animation.h"
#include "tools/verify/report/gif/colours.h"

namespace framelock::report {
namespace {

// What a viewer shows.
struct Playback {
  std::vector<Picture> pictures;
  int centiseconds = 0;  // until the last picture
};

void draw_over(Picture& picture, const SavedImage& image, int transparent) {
  const GifImageDesc& box = image.ImageDesc;
  for (int i = 0; i < box.Width * box.Height; ++i) {
    if (image.RasterBits[i] == transparent) continue;
    const auto [red, green, blue] = box.ColorMap->Colors[image.RasterBits[i]];
    picture.fill({box.Left + i % box.Width, box.Top + i / box.Width},
                 red << 16 | green << 8 | blue);
  }
}

Playback play_gif(const Recorded& recorded) {
  const testing::Scratch scratch;
  const auto path =
      scratch.write("a.gif", to_gif(recorded.verdict, recorded.recording, recorded.verifier));
  const std::shared_ptr<GifFileType> gif(DGifOpenFileName(path.c_str(), nullptr),
                                         [](GifFileType* file) { DGifCloseFile(file, nullptr); });
  REQUIRE(DGifSlurp(gif.get()) == GIF_OK);
  Playback playback;
  Picture picture(gif->SWidth, gif->SHeight);
  for (int i = 0; i < gif->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif.get(), i, &control);
    if (i + 1 < gif->ImageCount) playback.centiseconds += control.DelayTime;
    draw_over(picture, gif->SavedImages[i], control.TransparentColor);
    playback.pictures.push_back(picture);
  }
  return playback;
}

Colour ink_at(const Picture& picture, int x, int above_floor) {
  return picture.at(2 * x, picture.height - 2 * (sim::tile_size + above_floor));
}

Excerpt gif_of(std::uint32_t first, std::uint32_t last) {
  Excerpt excerpt = gif_excerpt;
  excerpt.stretch = {first, last};
  return excerpt;
}

TEST_CASE_METHOD(Retuned, "a GIF plays both ghosts in real time") {
  const Playback playback = play_gif(record("61 -\n", gif_excerpt));
  CHECK(playback.centiseconds == 100);
  const Picture& last = playback.pictures.back();
  CHECK(ink_at(last, 12 + 61, 8) == colours::golden);
  CHECK(ink_at(last, 12 + 122, 8) == colours::players[0]);
  CHECK(ink_at(last, 100, 8) == colours::sky);
  CHECK(ink_at(last, 100, 0) == colours::solid);
}

TEST_CASE_METHOD(Retuned, "a GIF of a stretch begins and ends on its frames") {
  const Playback playback = play_gif(record("61 -\n", gif_of(30, 45)));
  CHECK(ink_at(playback.pictures.front(), 12 + 60, 8) == colours::players[0]);
  CHECK(ink_at(playback.pictures.front(), 12 + 2, 8) == colours::sky);
  CHECK(ink_at(playback.pictures.back(), 12 + 90, 8) == colours::players[0]);
}

TEST_CASE("a GIF of a game that draws is its own screens, side by side") {
  const auto shader = [](std::uint32_t frame, std::uint32_t seat, std::uint32_t pixel) {
    return 0xFF000000 | frame << 16 | seat << 8 | pixel % 100;
  };
  const auto game = std::make_shared<Counter>(2, std::vector<formats::Column>{{"n"}}, shader);
  const Playback playback = play_gif(record(game, {formats::Hold{50}}, gif_of(11, 16)));
  std::vector<Colour> left, right;
  for (const Picture& picture : playback.pictures) {
    left.push_back(picture.at(2 * 5, 0));
    right.push_back(picture.at(picture.width - 1, 0));
  }
  CHECK(left == std::vector<Colour>{0x05000b, 0x05000d, 0x05000f, 0x050010});
  CHECK(right == std::vector<Colour>{0x1f010b, 0x1f010d, 0x1f010f, 0x1f0110});
}

TEST_CASE("a screen of more colours than a GIF holds comes out close") {
  const auto shader = [](std::uint32_t, std::uint32_t, std::uint32_t pixel) {
    return pixel / 32 * 8 << 8 | pixel % 32 * 8;
  };
  const auto game = std::make_shared<Counter>(1, std::vector<formats::Column>{{"n"}}, shader);
  const Picture picture = play_gif(record(game, {formats::Hold{1}}, gif_excerpt)).pictures.at(0);
  int error = 0;
  for (int y = 0; y < Counter::screen_side; ++y) {
    for (int x = 0; x < Counter::screen_side; ++x) {
      const auto colour = static_cast<int>(picture.at(2 * x, 2 * y));
      error += std::abs((colour >> 16) - 8 * x) + std::abs((colour >> 8 & 0xFF) - 8 * y);
    }
  }
  // On average a channel is off by less than one of the console's 32 levels.
  CHECK(error / (2 * Counter::screen_side * Counter::screen_side) < 8);
}

TEST_CASE("a GIF with no level has the whole path in view, whatever its units") {
  const auto game = std::make_shared<Counter>(1, std::vector<formats::Column>{{"x"}, {"y"}});
  const Picture last = play_gif(record(game, {formats::Hold{90}}, gif_excerpt)).pictures.back();
  std::vector<int> rows;
  for (int y = 0; y < last.height; ++y) {
    for (int x = 0; x < last.width; ++x) {
      if (last.at(x, y) == colours::players[0]) rows.push_back(y);
    }
  }
  REQUIRE(!rows.empty());
  CHECK(rows.front() > 0);
  CHECK(rows.front() < last.height / 5);
  CHECK(rows.back() > last.height * 4 / 5);
  CHECK(rows.back() < last.height - 1);
}

TEST_CASE("a GIF with nothing to draw names the column that is lacking") {
  const auto game = std::make_shared<Counter>(1, std::vector<formats::Column>{{"x"}});
  CHECK_THROWS_WITH(play_gif(record(game, {formats::Hold{5}}, gif_excerpt)),
                    Catch::Contains("its game has no y;"));
}

}  // namespace
}  // namespace framelock::report
