#include "tools/cartridge/art/image.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"

namespace framelock::art {

Pixel over(Pixel top, Pixel bottom, int opacity) {
  const int above = top.alpha * opacity / 255;
  if (above == 0) return bottom;
  if (above == 255) return top;
  const int below = bottom.alpha * (255 - above) / 255;
  const auto mix = [&](int upper, int lower) {
    return static_cast<std::uint8_t>((upper * above + lower * below) / (above + below));
  };
  return {mix(top.red, bottom.red), mix(top.green, bottom.green), mix(top.blue, bottom.blue),
          static_cast<std::uint8_t>(above + below)};
}

bool Image::is_blank() const { return std::ranges::none_of(pixels, &Pixel::shows); }

void Image::clear_colour(Pixel colour) { std::ranges::replace(pixels, colour, Pixel{}); }

void check_image_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) {
    throw InputError(fmt::format("a picture of {}x{} has no pixels", width, height));
  }
  if (width > max_image_side || height > max_image_side || width * height > max_image_pixels) {
    throw InputError(fmt::format(
        "a picture of {}x{} is past the limit of {} pixels a side and {} in all; crop or split it",
        width, height, max_image_side, max_image_pixels));
  }
}

}  // namespace framelock::art
