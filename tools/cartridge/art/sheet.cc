#include "tools/cartridge/art/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include "tools/base/error.h"

namespace framelock::art {
namespace {

constexpr int min_guessed_side = 8;
constexpr int max_sheet_frames = 4096;

// What lies in each column of a sheet, or in each row.
struct Profile {
  std::vector<std::int64_t> shown;
  std::vector<std::int64_t> joined;  // of those, the pixels that touch one in the line before

  explicit Profile(int length) : shown(length), joined(length) {}

  int length() const { return static_cast<int>(shown.size()); }

  // Figures may touch, but across far fewer pixels than lines within a figure do.
  bool has_gaps_every(int step) const {
    std::int64_t severed = 0;
    for (int line = step; line < length(); line += step) severed += joined[line];
    const std::int64_t all = std::reduce(joined.begin(), joined.end());
    return 4 * severed * length() <= all * (length() / step - 1);
  }

  // Blank bands at the end are spare room, but one before that is part of a wider frame.
  bool fills_bands_of(int step) const {
    std::vector<bool> is_used(length() / step);
    for (int line = 0; line < length(); ++line) {
      if (shown[line] > 0) is_used[line / step] = true;
    }
    return std::is_sorted(is_used.rbegin(), is_used.rend()) && is_used[1];
  }

  std::optional<int> period() const {
    for (int step = min_guessed_side; step <= length() / 2; ++step) {
      if (length() % step == 0 && has_gaps_every(step) && fills_bands_of(step)) return step;
    }
    return std::nullopt;
  }
};

// Guesses a side that shows no gaps. A frame may be twice as long one way as the other.
int side_beside(int other_side, int length) {
  return length > 2 * other_side && length % other_side == 0 ? other_side : length;
}

std::optional<Pixel> background_of(const Image& image) {
  constexpr Pixel magenta = Pixel::of(0xFF00FF);
  const int right = image.width - 1;
  const int bottom = image.height - 1;
  const std::array corners{image.at(0, 0), image.at(right, 0), image.at(0, bottom),
                           image.at(right, bottom)};
  for (const Pixel corner : corners) {
    if (std::ranges::count(corners, corner) < 3) continue;
    const bool is_all = std::ranges::count(image.pixels, corner) == std::ssize(image.pixels);
    return is_all ? std::nullopt : std::optional(corner);
  }
  return std::ranges::count(image.pixels, magenta) > 0 ? std::optional(magenta) : std::nullopt;
}

bool is_opaque(const Image& image) { return std::ranges::all_of(image.pixels, &Pixel::shows); }

}  // namespace

void clear_background(Animation& animation) {
  if (!std::ranges::all_of(animation.frames, is_opaque, &Animation::Frame::image)) return;
  const std::optional<Pixel> background = background_of(animation.frames[0].image);
  if (!background) return;
  for (Animation::Frame& frame : animation.frames) frame.image.clear_colour(*background);
}

Size guess_frame_size(const Image& sheet) {
  Profile columns(sheet.width);
  Profile rows(sheet.height);
  for (int y = 0; y < sheet.height; ++y) {
    for (int x = 0; x < sheet.width; ++x) {
      if (!sheet.at(x, y).shows()) continue;
      ++columns.shown[x];
      ++rows.shown[y];
      if (x > 0 && sheet.at(x - 1, y).shows()) ++columns.joined[x];
      if (y > 0 && sheet.at(x, y - 1).shows()) ++rows.joined[y];
    }
  }
  const std::optional<int> width = columns.period();
  const std::optional<int> height = rows.period();
  if (width) return {*width, height.value_or(side_beside(*width, sheet.height))};
  if (height) return {side_beside(*height, sheet.width), *height};
  const auto [side, length] = std::minmax(sheet.width, sheet.height);
  const bool is_one_tall_figure = sheet.height == 2 * sheet.width && !is_opaque(sheet);
  if (length % side != 0 || is_one_tall_figure) return {sheet.width, sheet.height};
  return {side, side};
}

std::vector<Animation::Frame> cut_sheet(const Image& sheet, Size frame) {
  if (sheet.width % frame.width != 0 || sheet.height % frame.height != 0) {
    throw InputError(
        fmt::format("frames of {}x{} do not fill a picture of {}x{}; count any spacing as part of "
                    "each frame",
                    frame.width, frame.height, sheet.width, sheet.height));
  }
  const int count = sheet.width / frame.width * (sheet.height / frame.height);
  if (count > max_sheet_frames) {
    throw InputError(fmt::format("{} frames of {}x{} are past the limit of {}", count, frame.width,
                                 frame.height, max_sheet_frames));
  }
  std::vector<Animation::Frame> frames;
  for (int top = 0; top < sheet.height; top += frame.height) {
    for (int left = 0; left < sheet.width; left += frame.width) {
      Image image(frame.width, frame.height);
      for (int y = 0; y < frame.height; ++y) {
        for (int x = 0; x < frame.width; ++x) image.at(x, y) = sheet.at(left + x, top + y);
      }
      frames.push_back({std::move(image)});
    }
  }
  return frames;
}

}  // namespace framelock::art
