// Films the ROM playing a replay, for the documentation.

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "tools/cartridge/rom_image.h"
#include "tools/emulator/console.h"
#include "tools/formats/file.h"
#include "tools/report/gif/encoder.h"

namespace framelock::demos {
namespace {

constexpr int frames_of_verdict = 120;
constexpr int zoom = 2;

struct Film {
  std::vector<std::uint32_t> colours;  // 0xRRGGBB
  std::vector<report::Picture> pictures;

  report::Ink ink_of(std::uint32_t bgr) {
    const std::uint32_t rgb = (bgr & 0xFF) << 16 | (bgr & 0xFF00) | (bgr >> 16 & 0xFF);
    const auto index = std::ranges::find(colours, rgb) - colours.begin();
    if (index == std::ssize(colours)) colours.push_back(rgb);
    return static_cast<report::Ink>(index);
  }

  void add(std::span<const std::uint32_t> pixels) {
    report::Picture& picture =
        pictures.emplace_back(emulator::Console::width, emulator::Console::height);
    std::ranges::transform(pixels, picture.pixels.begin(),
                           [&](std::uint32_t bgr) { return ink_of(bgr); });
  }
};

Film shoot(const cartridge::Reel& script) {
  emulator::Console console(cartridge::replay_rom(script), {.draws = true});
  while (console.probe().worlds_published < 2) console.run_frame();
  Film film;
  for (std::size_t frame = 0; frame < script.pads.size() + frames_of_verdict; ++frame) {
    console.run_frame();
    if (frame % report::frames_per_picture == 0) film.add(console.picture());
  }
  return film;
}

std::string to_gif(const Film& film) {
  report::GifEncoder encoder(emulator::Console::width, emulator::Console::height, zoom,
                             film.colours);
  for (int frame = 0; const report::Picture& picture : film.pictures) {
    encoder.add(picture, report::centiseconds_of(frame));
    frame += report::frames_per_picture;
  }
  return encoder.finish();
}

}  // namespace
}  // namespace framelock::demos

int main(int argc, char** argv) try {
  using namespace framelock;
  if (argc != 3) throw std::runtime_error("usage: film REPLAY OUTPUT.gif");
  const auto script = cartridge::Reel::of(machines::Loader().load(argv[1]));
  formats::write_file(argv[2], to_gif(demos::shoot(script)));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
