#include "tools/cartridge/art/painter.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/level.h"
#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"

namespace framelock::art {
namespace {

// This allows four full layers of the largest level.
constexpr std::int64_t max_painted_pixels = 256'000'000;

struct Blit {
  const Scenery::Piece* piece;
  int opacity;
  std::array<std::uint8_t, 3> tint;
};

// Returns the part of a run of pixels that lies from 0 to `limit`.
std::pair<int, int> clipped(std::int64_t start, std::int64_t length, int limit) {
  return {static_cast<int>(std::clamp<std::int64_t>(start, 0, limit)),
          static_cast<int>(std::clamp<std::int64_t>(start + length, 0, limit))};
}

// Takes the nearest pixel where the sizes differ. `x` and `y` are within the piece's place.
Pixel pixel_of(const Scenery::Piece& piece, const Image& sheet, int x, int y) {
  int width = piece.place.width;
  int height = piece.place.height;
  if (piece.flip_x) x = width - 1 - x;
  if (piece.flip_y) y = height - 1 - y;
  if (piece.flip_diagonal) {
    std::swap(x, y);
    std::swap(width, height);
  }
  const auto scaled = [](std::int64_t at, std::int64_t from, std::int64_t to) {
    return static_cast<int>(from == to ? at : (2 * at + 1) * to / (2 * from));
  };
  return sheet.at(piece.source.x + scaled(x, width, piece.source.width),
                  piece.source.y + scaled(y, height, piece.source.height));
}

Pixel tinted(Pixel pixel, std::array<std::uint8_t, 3> tint) {
  const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
  return {times(pixel.red, tint[0]), times(pixel.green, tint[1]), times(pixel.blue, tint[2]),
          pixel.alpha};
}

void draw_blit(Blit blit, const Image& sheet, Image& band, int band_top) {
  const Scenery::Rectangle& place = blit.piece->place;
  const auto [left, right] = clipped(place.x, place.width, band.width);
  const auto [top, bottom] = clipped(place.y - band_top, place.height, band.height);
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      const Pixel pixel = pixel_of(*blit.piece, sheet, x - place.x, band_top + y - place.y);
      band.at(x, y) = over(tinted(pixel, blit.tint), band.at(x, y), blit.opacity);
    }
  }
}

bool lies_in(const Scenery::Rectangle& part, const Image& image) {
  return part.x >= 0 && part.y >= 0 && part.width > 0 && part.height > 0 &&
         part.width <= image.width - part.x && part.height <= image.height - part.y;
}

}  // namespace

void check_paintable(const Scenery& scenery, std::span<const Image> sheets) {
  std::int64_t area = 0;
  for (const Scenery::Layer& layer : scenery.layers) {
    for (const Scenery::Piece& piece : layer.pieces) {
      const auto [left, right] = clipped(piece.place.x, piece.place.width, scenery.width);
      const auto [top, bottom] = clipped(piece.place.y, piece.place.height, scenery.height);
      area += std::int64_t{std::max(right - left, 1)} * std::max(bottom - top, 0);
      const Image& sheet = sheets[piece.sheet];
      if (lies_in(piece.source, sheet)) continue;
      throw InputError(fmt::format(
          "layer {} has a tile at pixel ({}, {}) that is cut from ({}, {}) in {}, which is only "
          "{}x{}; open the map in its editor, and save it and its tileset again",
          quote(layer.name), piece.place.x, piece.place.y, piece.source.x, piece.source.y,
          printable_path(scenery.sheets[piece.sheet].image), sheet.width, sheet.height));
    }
  }
  if (area > max_painted_pixels) {
    throw InputError(
        fmt::format("the visible tiles cover {} pixels, which is past the limit of {}; hide layers",
                    area, max_painted_pixels));
  }
}

void paint(const Scenery& scenery, std::span<const Scenery::Layer> layers,
           std::span<const Image> sheets, const std::function<void(const Image& band)>& take) {
  std::vector<std::vector<Blit>> rows(scenery.height / sim::tile_size);
  for (const Scenery::Layer& layer : layers) {
    const int opacity = static_cast<int>(std::lround(255 * std::fmin(layer.opacity, 1)));
    if (opacity <= 0) continue;
    for (const Scenery::Piece& piece : layer.pieces) {
      const auto [top, bottom] = clipped(piece.place.y, piece.place.height, scenery.height);
      for (int row = top / sim::tile_size; row * sim::tile_size < bottom; ++row) {
        rows[row].push_back({&piece, opacity * piece.opacity / 255, layer.tint});
      }
    }
  }
  for (int row = 0; row < std::ssize(rows); ++row) {
    Image band(scenery.width, sim::tile_size);
    for (const Blit blit : rows[row]) {
      draw_blit(blit, sheets[blit.piece->sheet], band, row * sim::tile_size);
    }
    take(band);
  }
}

}  // namespace framelock::art
