#include "tools/cartridge/art/seat_colours.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace framelock::art {
namespace {

// Keeps the light and shade, and a trace of the hue.
Pixel dyed(Pixel colour, Pixel dye) {
  const int light = (3 * colour.red + 6 * colour.green + colour.blue) / 10;
  const Pixel shade = over(dye, Pixel::of(0), std::min(144 + light, 255));
  return over(shade, colour, 208);
}

std::int64_t change_by(Pixel dye, const Image& figure) {
  std::int64_t change = 0;
  for (const Pixel pixel : figure.pixels) {
    if (!pixel.shows()) continue;
    const Pixel after = dyed(pixel, dye);
    change += std::abs(after.red - pixel.red) + std::abs(after.green - pixel.green) +
              std::abs(after.blue - pixel.blue);
  }
  return change;
}

}  // namespace

std::array<gba::HeroArt::Palette, sim::max_players> seat_palettes(std::span<const Pixel> colours,
                                                                  const Image& figure) {
  // Gold, red, teal and violet, as the built-in hero has them.
  std::array dyes{Pixel::of(0xF8D020), Pixel::of(0xF82020), Pixel::of(0x10D8C8),
                  Pixel::of(0xA050F8)};
  std::swap(dyes[0],
            *std::ranges::min_element(dyes, {}, [&](Pixel dye) { return change_by(dye, figure); }));
  std::array<gba::HeroArt::Palette, sim::max_players> palettes{};
  for (std::size_t seat = 0; seat < palettes.size(); ++seat) {
    for (std::size_t i = 0; i < colours.size(); ++i) {
      palettes[seat][i + 1] = (seat == 0 ? colours[i] : dyed(colours[i], dyes[seat])).on_console();
    }
  }
  return palettes;
}

}  // namespace framelock::art
