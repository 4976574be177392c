#pragma once

// Pictures, and the files that hold them, made by the formats' own descriptions.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tools/cartridge/art/image.h"

namespace framelock::art {

inline constexpr Pixel red = Pixel::of(0xF80000);
inline constexpr Pixel green = Pixel::of(0x00F800);
inline constexpr Pixel blue = Pixel::of(0x0000F8);
inline constexpr Pixel black = Pixel::of(0);
inline constexpr Pixel clear{};

// Each of the console's 32,768.
Pixel nth_colour(int index);

Image image_of(int width, int height, const std::function<Pixel(int x, int y)>& pixel_at);

std::string png_of(const Image& image);

// Little-endian numbers, each of so many bytes.
std::string fields(std::size_t size, const std::vector<int>& values);

struct AsepriteFile {
  int width = 2;
  int height = 1;
  int depth = 32;
  std::vector<std::vector<std::string>> frames;  // of chunks

  std::string bytes() const;

  static std::string chunk(int type, const std::string& body);
  static std::string layer(int flags = 1, int type = 0, int level = 0, int blend_mode = 0);
  static std::string cel(int layer, int x, int width, const std::string& pixels, int lift = 0);
  static std::string linked_cel(int layer, int frame);
  static std::string tags(const std::vector<Animation::Tag>& all);
};

}  // namespace framelock::art
