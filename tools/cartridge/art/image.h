#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace framelock::art {

using Bytes = std::vector<std::uint8_t>;

inline constexpr std::int64_t max_image_side = 8192;
inline constexpr std::int64_t max_image_pixels = std::int64_t{4096} * 4096;

struct Pixel {
  std::uint8_t red = 0, green = 0, blue = 0, alpha = 0;

  static constexpr Pixel of(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb), 255};
  }

  // The console shows a pixel whole or not at all.
  constexpr bool shows() const { return alpha >= 128; }
  constexpr std::uint16_t on_console() const {
    return static_cast<std::uint16_t>(red >> 3 | (green >> 3) << 5 | (blue >> 3) << 10);
  }

  bool operator==(const Pixel&) const = default;
};

// `opacity` is out of 255, and fades `top`.
Pixel over(Pixel top, Pixel bottom, int opacity = 255);

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  // Makes a transparent image.
  Image(int columns, int rows)
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows) {}

  Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  Pixel at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }

  bool is_blank() const;
  void clear_colour(Pixel colour);
};

// Throws if an image would be empty or past the limits.
void check_image_size(std::int64_t width, std::int64_t height);

// Holds frames of one size, and the tags that name runs of them.
struct Animation {
  static constexpr int usual_milliseconds = 100;

  struct Frame {
    Image image;
    int milliseconds = usual_milliseconds;
  };

  struct Tag {
    std::string name;
    std::size_t first = 0;
    std::size_t last = 0;
    bool is_reversed = false;
    bool bounces = false;
  };

  std::vector<Frame> frames;
  std::vector<Tag> tags = {};
};

}  // namespace framelock::art
