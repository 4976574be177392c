#include "tools/cartridge/art/decode.h"

#include <fmt/core.h>
#include <stb/stb_image.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <set>

#include "tools/cartridge/art/aseprite.h"
#include "tools/cartridge/art/byte_reader.h"

namespace framelock::art {
namespace {

Image decode_with_stb(std::string_view bytes) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &width, &height, nullptr,
                            sizeof(Pixel)),
      stbi_image_free);
  if (!pixels) throw InputError("the picture is cut short or damaged; save it again");
  Image image(width, height);
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(),
              image.pixels.size() * sizeof(Pixel));
  return image;
}

Image decode_png(std::string_view bytes) {
  ByteReader header(bytes);
  const std::uint32_t width = __builtin_bswap32(header.skip(16).u32());
  check_image_size(width, __builtin_bswap32(header.u32()));
  return decode_with_stb(bytes);
}

// The decoder gives colours and not their indices, and colour 0 often has a twin in the palette,
// so it is first made unlike the others.
Image decode_indexed_bmp(std::string bytes, std::size_t palette_at, std::size_t pixels_at) {
  ByteReader palette(ByteReader(bytes).skip(palette_at).take(pixels_at - palette_at));
  std::set<std::uint32_t> others;
  for (palette.skip(4); palette.rest().size() >= 4;) others.insert(palette.u32() & 0xFFFFFF);
  std::uint32_t key = 0;
  while (others.contains(key)) ++key;
  for (std::size_t i = 0; i < 3; ++i) bytes[palette_at + i] = static_cast<char>(key >> 8 * i);
  Image image = decode_with_stb(bytes);
  image.clear_colour(Pixel::of(key));
  return image;
}

Image decode_bmp(std::string_view bytes) {
  constexpr std::size_t file_header_size = 14;
  ByteReader header(bytes);
  const std::size_t pixels_at = header.skip(10).u32();
  const std::size_t info_size = header.u32();
  if (info_size < 40) throw InputError("this is an OS/2 BMP; save it as a Windows one");
  const std::int64_t width = header.i32();
  const std::int64_t height = std::abs(std::int64_t{header.i32()});
  check_image_size(width, height);
  const int depth = header.skip(2).u16();
  if (const std::uint32_t compression = header.u32(); compression != 0 && compression != 3) {
    throw InputError("this BMP is compressed; save it without RLE, or as a PNG");
  }
  // The decoder would make up what is missing.
  ByteReader(bytes).skip(pixels_at).skip((width * depth + 31) / 32 * 4 * height);
  if (depth > 8) return decode_with_stb(bytes);
  return decode_indexed_bmp(std::string(bytes), file_header_size + info_size, pixels_at);
}

}  // namespace

Animation decode(std::string_view bytes) {
  if (is_aseprite(bytes)) return decode_aseprite(bytes);
  if (bytes.starts_with("\x89PNG")) return {{{decode_png(bytes)}}};
  if (bytes.starts_with("BM")) return {{{decode_bmp(bytes)}}};
  throw InputError("this is not a PNG, a BMP or an Aseprite file; export it as one");
}

}  // namespace framelock::art
