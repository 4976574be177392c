#include <gif_lib.h>

#include <catch2/catch.hpp>
#include <memory>

#include "tests/support/scratch.h"
#include "tools/harness/bless.h"
#include "tools/report/gif/animation.h"
#include "tools/report/gif/picture.h"
#include "tools/report/html/report.h"
#include "tools/workbench/recording.h"

namespace framelock::report {
namespace {

// A runner, blessed at 1 px a frame from x = 12, that now goes 2.
struct Retuned {
  harness::Verdict verdict_of(std::string_view name, const std::string& steps) const {
    scratch.write("a.level", std::string(9, '\n') + ".1" + std::string(28, '.') + "\n" +
                                 std::string(30, '#') + "\n");
    const auto path = scratch.write(name, "level a.level\ntuning runner\n" + steps);
    harness::bless(harness::verify(path, {}), {});
    return harness::verify(path, overrides);
  }

  testing::Scratch scratch;
  std::vector<formats::Override> overrides{formats::Override::parse("runner.run_speed=2")};
};

// What a viewer shows at the end.
Picture last_picture(const GifFileType& gif) {
  Picture screen(gif.SWidth, gif.SHeight);
  for (const SavedImage& image : std::span(gif.SavedImages, gif.ImageCount)) {
    const GifImageDesc& box = image.ImageDesc;
    for (int i = 0; i < box.Width * box.Height; ++i) {
      if (image.RasterBits[i] >= ink_colours.size()) continue;
      screen.fill({box.Left + i % box.Width, box.Top + i / box.Width}, Ink{image.RasterBits[i]});
    }
  }
  return screen;
}

TEST_CASE_METHOD(Retuned, "a GIF plays both ghosts in real time") {
  const auto path = scratch.write("a.gif", to_gif(verdict_of("a.replay", "61 -\n"), overrides));
  const std::shared_ptr<GifFileType> gif(DGifOpenFileName(path.c_str(), nullptr),
                                         [](GifFileType* file) { DGifCloseFile(file, nullptr); });
  REQUIRE(DGifSlurp(gif.get()) == GIF_OK);
  int centiseconds = 0;
  for (int i = 0; i + 1 < gif->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif.get(), i, &control);
    centiseconds += control.DelayTime;
  }
  CHECK(centiseconds == 100);

  const Picture screen = last_picture(*gif);
  const auto ink_at = [&](int x, int above_floor) {
    return screen.at(2 * x, screen.height - 2 * (sim::tile_size + above_floor));
  };
  CHECK(ink_at(12 + 61, 8) == Ink::golden);
  CHECK(ink_at(12 + 122, 8) == Ink::now);
  CHECK(ink_at(100, 8) == Ink::sky);
  CHECK(ink_at(100, 0) == Ink::solid);
}

TEST_CASE_METHOD(Retuned, "a long replay is recorded around its divergence") {
  overrides = {formats::Override::parse("runner.rise_speed=2")};
  const auto recording =
      workbench::record(verdict_of("a.replay", "999 -\n1 A\n999 -\n"), overrides, 80);
  CHECK(recording.first_frame == 990);
  for (const workbench::Trace* trace : {&recording.golden, &recording.now}) {
    REQUIRE(trace->players.at(0).size() == 80);
    CHECK(trace->players[0][0][formats::frame_column] == 990);
  }
  // One rises 9 px and the other 18.
  CHECK(recording.drift == 9);
}

TEST_CASE_METHOD(Retuned, "a full page lists the replays that it has no room to draw") {
  const std::array verdicts{verdict_of("short.replay", "5 -\n"), verdict_of("far.replay", "9 -\n")};
  const auto count_drawn = [](const std::string& page) {
    int count = 0;
    for (std::size_t at = 0; (at = page.find("\"recording\":", at + 1)) != std::string::npos;)
      ++count;
    return count;
  };
  CHECK(count_drawn(to_html(verdicts, overrides)) == 2);
  const std::string page = to_html(verdicts, overrides, 1, 10);
  CHECK(count_drawn(page) == 1);
  CHECK(page.find("\"recording\":") < page.find("short.replay"));
  CHECK(page.find("short.replay") != std::string::npos);
}

}  // namespace
}  // namespace framelock::report
