#include "tools/report/gif/encoder.h"

#include <gif_lib.h>

#include <stdexcept>
#include <utility>

namespace framelock::report {
namespace {

void check(bool is_ok) {
  if (!is_ok) throw std::runtime_error("the GIF could not be encoded");
}

int append_bytes(GifFileType* file, const GifByteType* bytes, int count) {
  static_cast<std::string*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
  return count;
}

// Never empty, as a GIF has no picture of no pixels.
Box changed_part(const Picture& before, const Picture& now) {
  int left = now.width;
  int right = 0;
  int top = now.height;
  int bottom = 0;
  for (int y = 0; y < now.height; ++y) {
    for (int x = 0; x < now.width; ++x) {
      if (before.at(x, y) == now.at(x, y)) continue;
      left = std::min(left, x);
      right = std::max(right, x);
      top = std::min(top, y);
      bottom = y;
    }
  }
  return left > right ? Box{} : Box{left, top, right - left + 1, bottom - top + 1};
}

}  // namespace

GifEncoder::GifEncoder(int width, int height, int zoom, std::span<const std::uint32_t> inks)
    : zoom_(zoom),
      unchanged_(static_cast<std::uint8_t>(inks.size())),
      file_(EGifOpen(&bytes_, append_bytes, nullptr),
            [](GifFileType* file) { EGifCloseFile(file, nullptr); }) {
  std::array<GifColorType, 256> colours{};
  check(file_ != nullptr && inks.size() < colours.size());
  const int colour_bits = GifBitSize(unchanged_ + 1);
  std::ranges::transform(inks, colours.begin(), [](std::uint32_t rgb) {
    return GifColorType{static_cast<GifByteType>(rgb >> 16), static_cast<GifByteType>(rgb >> 8),
                        static_cast<GifByteType>(rgb)};
  });
  const ColorMapObject palette{1 << colour_bits, colour_bits, false, colours.data()};
  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};

  GifFileType* file = file_.get();
  EGifSetGifVersion(file, true);
  check(EGifPutScreenDesc(file, width * zoom, height * zoom, colour_bits, 0, &palette) &&
        EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
        EGifPutExtensionBlock(file, looping.size(), looping.data()) &&
        EGifPutExtensionBlock(file, for_ever.size(), for_ever.data()) &&
        EGifPutExtensionTrailer(file));
}

void GifEncoder::add(const Picture& picture, int centiseconds) {
  const Box box =
      previous_ ? changed_part(*previous_, picture) : Box{0, 0, picture.width, picture.height};
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, unchanged_};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) &&
        EGifPutImageDesc(file_.get(), box.left * zoom_, box.top * zoom_, box.width * zoom_,
                         box.height * zoom_, false, nullptr));

  std::vector<GifPixelType> line;
  for (int y = box.top; y < box.top + box.height; ++y) {
    line.clear();
    for (int x = box.left; x < box.left + box.width; ++x) {
      const Ink ink = picture.at(x, y);
      const bool is_same = previous_ && previous_->at(x, y) == ink;
      line.insert(line.end(), zoom_, is_same ? unchanged_ : static_cast<GifPixelType>(ink));
    }
    for (int i = 0; i < zoom_; ++i) check(EGifPutLine(file_.get(), line.data(), box.width * zoom_));
  }
  previous_ = picture;
}

std::string GifEncoder::finish() {
  file_.reset();
  return std::move(bytes_);
}

}  // namespace framelock::report
