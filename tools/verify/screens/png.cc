#include "tools/verify/screens/png.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <map>
#include <new>
#include <stdexcept>
#include <vector>

#include "tools/base/error.h"

namespace framelock::verify {
namespace {

void ignore_png_warning(png_structp /*png*/, const char* /*what*/) {}

constexpr std::size_t max_palette_colours = 256;
constexpr std::size_t max_interlaced_pixels = 16 << 20;

// Maps each colour to its index. It is empty if there are too many.
using PngPalette = std::map<std::uint32_t, std::uint8_t>;

PngPalette palette_of(const PngSource& source) {
  PngPalette palette;
  source.for_each_row([&](std::span<const std::uint32_t> row) {
    for (std::size_t x = 0; x < row.size() && palette.size() <= max_palette_colours; ++x) {
      if (x == 0 || row[x] != row[x - 1]) palette.try_emplace(row[x], palette.size());
    }
  });
  if (palette.size() > max_palette_colours) palette.clear();
  return palette;
}

struct PngEncoder {
  PngEncoder() {
    if (info == nullptr) throw std::bad_alloc();
    png_set_write_fn(png, this, put, [](png_structp) {});
  }
  ~PngEncoder() { png_destroy_write_struct(&png, &info); }
  PngEncoder(const PngEncoder&) = delete;
  PngEncoder& operator=(const PngEncoder&) = delete;

  [[noreturn]] static void fail(png_structp /*png*/, const char* what) {
    throw std::runtime_error(what);
  }

  static void put(png_structp png, png_bytep more, std::size_t size) {
    static_cast<PngEncoder*>(png_get_io_ptr(png))
        ->bytes.append(reinterpret_cast<char*>(more), size);
  }

  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, nullptr);
  png_infop info = png_create_info_struct(png);
};

std::string encode_with(const PngSource& source, const PngPalette& palette, int interlace) {
  PngEncoder encoder;
  png_structp png = encoder.png;
  png_set_IHDR(png, encoder.info, source.width, source.height, 8,
               palette.empty() ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_PALETTE, interlace,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  std::vector<png_color> colours(palette.size());
  for (const auto& [pixel, index] : palette) {
    colours[index] = {static_cast<png_byte>(pixel), static_cast<png_byte>(pixel >> 8),
                      static_cast<png_byte>(pixel >> 16)};
  }
  if (!colours.empty())
    png_set_PLTE(png, encoder.info, colours.data(), static_cast<int>(colours.size()));
  std::string keyword = source.keyword;
  std::string text = source.text;
  const png_text note{
      .compression = PNG_TEXT_COMPRESSION_NONE, .key = keyword.data(), .text = text.data()};
  png_set_text(png, encoder.info, &note, 1);
  // Tiles repeat exactly, and a filter would hide that from the compressor.
  png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
  png_set_compression_level(png, 9);
  png_write_info(png, encoder.info);
  if (palette.empty()) png_set_filler(png, 0, PNG_FILLER_AFTER);

  std::vector<png_byte> indices(source.width);
  const PngSource::RowSink write_row = [&](std::span<const std::uint32_t> row) {
    if (palette.empty()) return png_write_row(png, reinterpret_cast<png_const_bytep>(row.data()));
    for (std::size_t x = 0; x < row.size(); ++x)
      indices[x] = x > 0 && row[x] == row[x - 1] ? indices[x - 1] : palette.at(row[x]);
    png_write_row(png, indices.data());
  };
  for (int passes = png_set_interlace_handling(png); passes > 0; --passes)
    source.for_each_row(write_row);
  png_write_end(png, nullptr);
  return std::move(encoder.bytes);
}

}  // namespace

struct PngReader::Decoder {
  Decoder(std::istream& from, std::filesystem::path path) : stream(from), name(std::move(path)) {}
  ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  // libpng leaves by a jump, so it holds nothing that an exception would leak.
  [[noreturn]] static void fail(png_structp png, const char* what) {
    throw InputError(
        static_cast<Decoder*>(png_get_error_ptr(png))->name,
        fmt::format("is not a whole PNG ({}); restore it, as with 'git lfs pull' if Git LFS holds "
                    "it, or delete it and bless",
                    what));
  }

  static void get(png_structp png, png_bytep bytes, std::size_t size) {
    std::istream& stream = static_cast<Decoder*>(png_get_io_ptr(png))->stream;
    if (!stream.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(size)))
      png_error(png, "it ends too early");
  }

  // Each pass of an interlaced image touches all of it, so it cannot be read in pieces.
  void read_interlaced(std::size_t width, std::size_t height) {
    if (width * height > max_interlaced_pixels)
      throw InputError(name, "is too large to be read while interlaced; save it without that");
    whole.resize(width * height);
    for (int pass = 0; pass < passes; ++pass) read_into(whole, width);
  }

  void read_into(std::span<std::uint32_t> pixels, std::size_t width) const {
    for (std::size_t at = 0; at < pixels.size(); at += width)
      png_read_row(png, reinterpret_cast<png_bytep>(&pixels[at]), nullptr);
  }

  std::istream& stream;
  std::filesystem::path name;
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, ignore_png_warning);
  png_infop info = png_create_info_struct(png);
  int passes = 1;
  std::vector<std::uint32_t> whole;
  std::size_t pixels_read = 0;
};

PngReader::PngReader(std::istream& stream, std::filesystem::path name)
    : decoder_(std::make_unique<Decoder>(stream, std::move(name))) {
  png_structp png = decoder_->png;
  if (decoder_->info == nullptr) throw std::bad_alloc();
  png_set_read_fn(png, decoder_.get(), Decoder::get);
  png_read_info(png, decoder_->info);
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
  decoder_->passes = png_set_interlace_handling(png);
}

PngReader::~PngReader() = default;

std::size_t PngReader::width() const { return png_get_image_width(decoder_->png, decoder_->info); }
std::size_t PngReader::height() const {
  return png_get_image_height(decoder_->png, decoder_->info);
}

std::string_view PngReader::text(std::string_view keyword) const {
  png_textp first = nullptr;
  const auto count =
      static_cast<std::size_t>(png_get_text(decoder_->png, decoder_->info, &first, nullptr));
  for (const png_text& each : std::span(first, count)) {
    if (each.key == keyword) return each.text;
  }
  return "";
}

void PngReader::read_rows(std::span<std::uint32_t> pixels) {
  Decoder& decoder = *decoder_;
  if (decoder.passes == 1) {
    decoder.read_into(pixels, width());
  } else {
    if (decoder.pixels_read == 0) decoder.read_interlaced(width(), height());
    std::copy_n(&decoder.whole[decoder.pixels_read], pixels.size(), pixels.begin());
  }
  decoder.pixels_read += pixels.size();
  if (decoder.pixels_read == width() * height()) png_read_end(decoder.png, nullptr);
}

std::string encode_png(const PngSource& source) {
  constexpr std::size_t small_file_bytes = 200'000;
  const PngPalette palette = palette_of(source);
  std::string plain = encode_with(source, palette, PNG_INTERLACE_NONE);
  if (plain.size() <= small_file_bytes || source.width * source.height > max_interlaced_pixels)
    return plain;
  // Deflate looks back 32 KB, which is less than one screen. Each pass of an interlaced image is
  // smaller, so the scenery that screens share is found. But it is slower to read.
  std::string interlaced = encode_with(source, palette, PNG_INTERLACE_ADAM7);
  return std::move(interlaced.size() < plain.size() ? interlaced : plain);
}

}  // namespace framelock::verify
