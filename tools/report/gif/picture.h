#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace framelock::report {

enum class Ink : std::uint8_t { sky, solid, one_way, hazard, goal, pen, golden, now, diverges };

// As 0xRRGGBB, in the order of Ink. They are the colours of the page.
inline constexpr std::array<std::uint32_t, 9> ink_colours{
    0x1a1f2a, 0x48536b, 0x9aa7c2, 0xff6b6b, 0x5fd38d, 0x2c4038, 0xf5c04a, 0x4cc3ff, 0xff7ad9};

struct Box {
  int left = 0;
  int top = 0;
  int width = 1;
  int height = 1;
};

struct Picture {
  Picture(int across, int down)
      : width(across), height(down), pixels(static_cast<std::size_t>(across) * down) {}

  Ink at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }

  // These leave out what falls outside the picture.
  void fill(const Box& box, Ink ink) {
    for (int y = std::max(box.top, 0); y < std::min(box.top + box.height, height); ++y) {
      for (int x = std::max(box.left, 0); x < std::min(box.left + box.width, width); ++x) {
        pixels[static_cast<std::size_t>(y) * width + x] = ink;
      }
    }
  }

  void outline(const Box& box, Ink ink) {
    fill({box.left, box.top, box.width, 1}, ink);
    fill({box.left, box.top + box.height - 1, box.width, 1}, ink);
    fill({box.left, box.top, 1, box.height}, ink);
    fill({box.left + box.width - 1, box.top, 1, box.height}, ink);
  }

  int width;
  int height;
  std::vector<Ink> pixels;
};

}  // namespace framelock::report
