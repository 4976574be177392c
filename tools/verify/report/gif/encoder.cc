#include "tools/verify/report/gif/encoder.h"

#include <gif_lib.h>

#include <array>
#include <stdexcept>
#include <unordered_map>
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

// The result is never empty, as a GIF's picture must have a pixel.
Rectangle changed_part(const Picture& before, const Picture& now) {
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
  return left > right ? Rectangle{} : Rectangle{left, top, right - left + 1, bottom - top + 1};
}

// Holds colours as indices into a table, which has one more entry for pixels that do not change.
struct Indexed {
  static constexpr int max_colours = 255;

  std::array<GifColorType, max_colours + 1> table{};
  int colour_count = 0;
  std::vector<GifPixelType> places;
};

GifColorType channels_of(Colour colour) {
  return {static_cast<GifByteType>(colour >> 16), static_cast<GifByteType>(colour >> 8),
          static_cast<GifByteType>(colour)};
}

Indexed quantised(std::span<const Colour> pixels) {
  std::vector<GifByteType> red, green, blue;
  for (const Colour colour : pixels) {
    const GifColorType channels = channels_of(colour);
    red.push_back(channels.Red);
    green.push_back(channels.Green);
    blue.push_back(channels.Blue);
  }
  Indexed indexed{.colour_count = Indexed::max_colours,
                  .places = std::vector<GifPixelType>(pixels.size())};
  check(GifQuantizeBuffer(pixels.size(), 1, &indexed.colour_count, red.data(), green.data(),
                          blue.data(), indexed.places.data(), indexed.table.data()) == GIF_OK);
  return indexed;
}

Indexed index_colours(std::span<const Colour> pixels) {
  Indexed indexed;
  std::unordered_map<Colour, GifPixelType> places;
  for (const Colour colour : pixels) {
    const auto [found, is_new] = places.try_emplace(colour, indexed.colour_count);
    if (is_new && indexed.colour_count == Indexed::max_colours) return quantised(pixels);
    if (is_new) indexed.table[indexed.colour_count++] = channels_of(colour);
    indexed.places.push_back(found->second);
  }
  return indexed;
}

}  // namespace

GifEncoder::GifEncoder(int zoom)
    : zoom_(zoom), file_(EGifOpen(&bytes_, append_bytes, nullptr), [](GifFileType* file) {
        EGifCloseFile(file, nullptr);
      }) {
  check(file_ != nullptr);
}

void GifEncoder::begin(const Picture& first) {
  constexpr int bits_per_channel = 8;
  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  GifFileType* file = file_.get();
  EGifSetGifVersion(file, true);
  check(EGifPutScreenDesc(file, first.width * zoom_, first.height * zoom_, bits_per_channel, 0,
                          nullptr) &&
        EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
        EGifPutExtensionBlock(file, looping.size(), looping.data()) &&
        EGifPutExtensionBlock(file, for_ever.size(), for_ever.data()) &&
        EGifPutExtensionTrailer(file));
}

void GifEncoder::add(const Picture& picture, int centiseconds) {
  if (!previous_) begin(picture);
  const Rectangle box = previous_ ? changed_part(*previous_, picture)
                                  : Rectangle{0, 0, picture.width, picture.height};
  const auto changes = [&](int x, int y) {
    return !previous_ || previous_->at(x, y) != picture.at(x, y);
  };
  std::vector<Colour> changed;
  for (int y = box.top; y < box.top + box.height; ++y) {
    for (int x = box.left; x < box.left + box.width; ++x) {
      if (changes(x, y)) changed.push_back(picture.at(x, y));
    }
  }
  Indexed indexed = index_colours(changed);
  const auto unchanged = static_cast<GifPixelType>(indexed.colour_count);
  const int bits = GifBitSize(indexed.colour_count + 1);
  const ColorMapObject palette{1 << bits, bits, false, indexed.table.data()};

  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, centiseconds, unchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) &&
        EGifPutImageDesc(file_.get(), box.left * zoom_, box.top * zoom_, box.width * zoom_,
                         box.height * zoom_, false, &palette));

  std::vector<GifPixelType> line;
  auto place = indexed.places.begin();
  for (int y = box.top; y < box.top + box.height; ++y) {
    line.clear();
    for (int x = box.left; x < box.left + box.width; ++x)
      line.insert(line.end(), zoom_, changes(x, y) ? *place++ : unchanged);
    for (int i = 0; i < zoom_; ++i) check(EGifPutLine(file_.get(), line.data(), box.width * zoom_));
  }
  previous_ = picture;
}

std::string GifEncoder::finish() {
  file_.reset();
  return std::move(bytes_);
}

}  // namespace framelock::report
