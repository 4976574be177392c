#include "tests/tools/cartridge/art/files.h"

#include <stb/stb_image_write.h>
#include <zlib.h>

namespace framelock::art {

Pixel nth_colour(int index) {
  return Pixel::of((index & 31) << 19 | (index >> 5 & 31) << 11 | (index >> 10 & 31) << 3);
}

Image image_of(int width, int height, const std::function<Pixel(int x, int y)>& pixel_at) {
  Image image(width, height);
  for (int i = 0; i < width * height; ++i) image.pixels[i] = pixel_at(i % width, i / width);
  return image;
}

std::string png_of(const Image& image) {
  std::string file;
  const auto append = [](void* to, void* bytes, int size) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes), size);
  };
  stbi_write_png_to_func(append, &file, image.width, image.height, 4, image.pixels.data(), 0);
  return file;
}

std::string fields(std::size_t size, const std::vector<int>& values) {
  std::string bytes;
  for (const int value : values) {
    for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
  }
  return bytes;
}

std::string AsepriteFile::bytes() const {
  std::string file =
      fields(2, {0, 0, 0xA5E0, static_cast<int>(frames.size()), width, height, depth, 1});
  file.resize(128);
  for (const auto& chunks : frames) {
    std::string body;
    for (const std::string& each : chunks) body += each;
    file += fields(4, {static_cast<int>(body.size()) + 16}) +
            fields(2, {0xF1FA, static_cast<int>(chunks.size()), 50, 0, 0, 0}) + body;
  }
  return file;
}

std::string AsepriteFile::chunk(int type, const std::string& body) {
  return fields(4, {static_cast<int>(body.size()) + 6}) + fields(2, {type}) + body;
}

std::string AsepriteFile::layer(int flags, int type, int level, int blend_mode) {
  return chunk(0x2004, fields(2, {flags, type, level, 0, 0, blend_mode, 255, 0, 3}) + "Ink");
}

std::string AsepriteFile::cel(int layer, int x, int width, const std::string& pixels, int lift) {
  uLongf size = compressBound(pixels.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size,
           reinterpret_cast<const Bytef*>(pixels.data()), pixels.size());
  return chunk(0x2005, fields(2, {layer, x, 0}) + '\xFF' + fields(2, {2, lift}) +
                           std::string(5, '\0') + fields(2, {width, 1}) + packed.substr(0, size));
}

std::string AsepriteFile::linked_cel(int layer, int frame) {
  return chunk(0x2005, fields(2, {layer, 0, 0}) + '\xFF' + fields(2, {1}) + std::string(7, '\0') +
                           fields(2, {frame}));
}

std::string AsepriteFile::tags(const std::vector<Animation::Tag>& all) {
  std::string body = fields(2, {static_cast<int>(all.size()), 0, 0, 0, 0});
  for (const Animation::Tag& tag : all) {
    body += fields(2, {static_cast<int>(tag.first), static_cast<int>(tag.last)}) +
            fields(1, {(tag.is_reversed ? 1 : 0) + (tag.bounces ? 2 : 0)}) + std::string(12, '\0') +
            fields(2, {static_cast<int>(tag.name.size())}) + tag.name;
  }
  return chunk(0x2018, body);
}

}  // namespace framelock::art
