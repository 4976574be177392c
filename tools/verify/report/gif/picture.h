#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace framelock::report {

using Colour = std::uint32_t;  // 0xRRGGBB

struct Rectangle {
  int left = 0;
  int top = 0;
  int width = 1;
  int height = 1;
};

struct Picture {
  Picture(int across, int down, Colour background = 0)
      : width(across), height(down), pixels(static_cast<std::size_t>(across) * down, background) {}

  Colour at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }

  // These leave out what falls outside the picture.
  void fill(const Rectangle& box, Colour colour) {
    for (int y = std::max(box.top, 0); y < std::min(box.top + box.height, height); ++y) {
      for (int x = std::max(box.left, 0); x < std::min(box.left + box.width, width); ++x) {
        pixels[static_cast<std::size_t>(y) * width + x] = colour;
      }
    }
  }

  void outline(const Rectangle& box, Colour colour) {
    fill({box.left, box.top, box.width, 1}, colour);
    fill({box.left, box.top + box.height - 1, box.width, 1}, colour);
    fill({box.left, box.top, 1, box.height}, colour);
    fill({box.left + box.width - 1, box.top, 1, box.height}, colour);
  }

  // Copies a console's 0x??BBGGRR pixels into a box that lies inside the picture.
  void paste(const Rectangle& box, std::span<const std::uint32_t> screen) {
    for (int y = 0; y < box.height; ++y) {
      std::ranges::transform(screen.subspan(static_cast<std::size_t>(y) * box.width, box.width),
                             &pixels[static_cast<std::size_t>(box.top + y) * width + box.left],
                             [](std::uint32_t bgr) {
                               return (bgr & 0xFF) << 16 | (bgr & 0xFF00) | (bgr >> 16 & 0xFF);
                             });
    }
  }

  int width;
  int height;
  std::vector<Colour> pixels;
};

}  // namespace framelock::report
