#include "tools/verify/screens/packed_screen.h"

#include <zstd.h>

#include <new>
#include <span>

namespace framelock::verify {
namespace {

// With our own buffers, zstd fails only for lack of memory.
std::size_t zstd_size(std::size_t result) {
  if (ZSTD_isError(result) != 0) throw std::bad_alloc();
  return result;
}

}  // namespace

PackedScreen::PackedScreen(const machines::Screen& screen)
    : width_(screen.width), height_(screen.height) {
  const auto pixels = std::as_bytes(std::span(screen.pixels));
  bytes_.resize(ZSTD_compressBound(pixels.size()));
  bytes_.resize(
      zstd_size(ZSTD_compress(bytes_.data(), bytes_.size(), pixels.data(), pixels.size(), 1)));
  bytes_.shrink_to_fit();
}

machines::Screen PackedScreen::unpack() const {
  machines::Screen screen{width_, height_};
  screen.pixels.resize(static_cast<std::size_t>(width_) * height_);
  const auto pixels = std::as_writable_bytes(std::span(screen.pixels));
  zstd_size(ZSTD_decompress(pixels.data(), pixels.size(), bytes_.data(), bytes_.size()));
  return screen;
}

}  // namespace framelock::verify
