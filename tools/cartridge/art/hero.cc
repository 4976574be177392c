#include "tools/cartridge/art/hero.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <set>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::art {
namespace {

using gba::HeroArt;

struct SpriteForm {
  std::uint8_t width, height, shape, size;
};

// These are all the console's sprite sizes, from the smallest.
constexpr std::array<SpriteForm, 12> sprite_forms{{{8, 8, 0, 0},
                                                   {16, 8, 1, 0},
                                                   {8, 16, 2, 0},
                                                   {16, 16, 0, 1},
                                                   {32, 8, 1, 1},
                                                   {8, 32, 2, 1},
                                                   {32, 16, 1, 2},
                                                   {16, 32, 2, 2},
                                                   {32, 32, 0, 2},
                                                   {64, 32, 1, 3},
                                                   {32, 64, 2, 3},
                                                   {64, 64, 0, 3}}};

// The box around the visible pixels. `right` and `bottom` are excluded.
struct PixelBounds {
  int left = std::numeric_limits<int>::max();
  int top = std::numeric_limits<int>::max();
  int right = 0;
  int bottom = 0;

  bool is_empty() const { return right == 0; }
};

// Keeps the light and shade, and a trace of the hue.
Pixel dyed(Pixel colour, Pixel dye) {
  const int light = (3 * colour.red + 6 * colour.green + colour.blue) / 10;
  const Pixel shade = over(dye, Pixel::of(0), std::min(144 + light, 255));
  return over(shade, colour, 208);
}

std::int64_t change_by(Pixel dye, const Image& figure) {
  std::int64_t change = 0;
  for (const Pixel pixel : figure.pixels) {
    if (!pixel.shows()) continue;
    const Pixel after = dyed(pixel, dye);
    change += std::abs(after.red - pixel.red) + std::abs(after.green - pixel.green) +
              std::abs(after.blue - pixel.blue);
  }
  return change;
}

// The first player has the artist's colours. Each other is dyed, in a way that shows on black and
// on white too, and never in the dye that is nearest to how `figure` already looks.
std::array<HeroArt::Palette, sim::max_players> seat_palettes(std::span<const Pixel> colours,
                                                             const Image& figure) {
  // Gold, red, teal and violet, as the built-in hero has them.
  std::array dyes{Pixel::of(0xF8D020), Pixel::of(0xF82020), Pixel::of(0x10D8C8),
                  Pixel::of(0xA050F8)};
  std::swap(dyes[0],
            *std::ranges::min_element(dyes, {}, [&](Pixel dye) { return change_by(dye, figure); }));
  std::array<HeroArt::Palette, sim::max_players> palettes{};
  for (std::size_t seat = 0; seat < palettes.size(); ++seat) {
    for (std::size_t i = 0; i < colours.size(); ++i) {
      palettes[seat][i + 1] = (seat == 0 ? colours[i] : dyed(colours[i], dyes[seat])).on_console();
    }
  }
  return palettes;
}

class HeroMaker {
 public:
  HeroMaker(const Animation& animation, const Poses& poses)
      : animation_(animation), poses_(poses) {}

  Bytes make() && {
    lay_out_steps();
    const PixelBounds bounds = bounds_of(used_);
    choose_form(bounds);
    place_feet(bounds);
    const std::vector<Pixel> colours = gather_colours();
    art_.palettes = seat_palettes(colours, image(poses_[0][0]));
    Bytes bytes(sim::bytes_of(art_).begin(), sim::bytes_of(art_).end());
    for (const std::size_t frame : used_) add_picture(bytes, image(frame), bounds);
    return bytes;
  }

 private:
  const Image& image(std::size_t frame) const { return animation_.frames[frame].image; }

  void for_each_shown(const std::vector<std::size_t>& frames, auto visit) const {
    for (const std::size_t frame : frames) {
      for (int y = 0; y < image(frame).height; ++y) {
        for (int x = 0; x < image(frame).width; ++x) {
          if (image(frame).at(x, y).shows()) visit(frame, x, y);
        }
      }
    }
  }

  PixelBounds bounds_of(const std::vector<std::size_t>& frames) const {
    PixelBounds box;
    for_each_shown(frames, [&](std::size_t, int x, int y) {
      box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1),
             std::max(box.bottom, y + 1)};
    });
    return box;
  }

  void lay_out_steps() {
    std::size_t count = 0;
    for (const auto& frames : poses_) count += frames.size();
    if (count > HeroArt::max_steps) {
      throw InputError(
          fmt::format("the animations have {} frames, and a hero may have {}; pick some with "
                      "--hero-frames",
                      count, HeroArt::max_steps));
    }
    std::uint8_t step = 0;
    for (std::size_t pose = 0; pose < poses_.size(); ++pose) {
      const bool falls_back =
          poses_[pose].empty() && pose != static_cast<std::size_t>(gba::Pose::death);
      const HeroArt::Animation own{step, static_cast<std::uint8_t>(poses_[pose].size())};
      art_.animations[pose] = falls_back ? art_.animations[0] : own;
      for (const std::size_t frame : poses_[pose]) art_.steps[step++] = step_for(frame);
    }
  }

  HeroArt::Step step_for(std::size_t frame) {
    const auto picture = std::ranges::find(used_, frame) - used_.begin();
    if (picture == std::ssize(used_)) used_.push_back(frame);
    const int frames = (animation_.frames[frame].milliseconds * 60 + 500) / 1000;
    return {static_cast<std::uint8_t>(picture),
            static_cast<std::uint8_t>(std::clamp(frames, 1, 255))};
  }

  void choose_form(const PixelBounds& bounds) {
    if (bounds.is_empty()) throw InputError("every pixel of its frames is transparent");
    const int width = bounds.right - bounds.left;
    const int height = bounds.bottom - bounds.top;
    const auto* const form = std::ranges::find_if(sprite_forms, [&](SpriteForm each) {
      return each.width >= width && each.height >= height;
    });
    if (form == sprite_forms.end()) {
      throw InputError(fmt::format(
          "the hero covers {}x{} pixels from ({}, {}) in frames of {}x{}, and a GBA's sprite holds "
          "{}x{}; scale it down or, if those are several frames, give their size, as in "
          "--hero-frames 16x16",
          width, height, bounds.left, bounds.top, image(0).width, image(0).height,
          HeroArt::max_side, HeroArt::max_side));
    }
    art_.width = form->width;
    art_.height = form->height;
    art_.shape = form->shape;
    art_.size = form->size;
  }

  // Puts the feet under the idle figure. The frame's middle is used if the figure covers it, since
  // a sword or a tail would move the middle of its bounds.
  void place_feet(const PixelBounds& bounds) {
    PixelBounds idle = bounds_of(poses_[0]);
    if (idle.is_empty()) idle = bounds;
    int middle = image(0).width / 2;
    if (middle <= idle.left || middle >= idle.right) middle = (idle.left + idle.right) / 2;
    art_.feet_x = static_cast<std::int16_t>(middle - bounds.left);
    art_.feet_y = static_cast<std::int16_t>(idle.bottom - bounds.top);
  }

  std::vector<Pixel> gather_colours() {
    std::vector<Pixel> colours;
    std::string first_too_many;
    for_each_shown(used_, [&](std::size_t frame, int x, int y) {
      const Pixel pixel = image(frame).at(x, y);
      if (index_of_[pixel.on_console()] != 0) return;
      colours.push_back(pixel);
      index_of_[pixel.on_console()] = static_cast<std::uint16_t>(colours.size());
      if (colours.size() != HeroArt::max_colours + 1) return;
      first_too_many = fmt::format("#{:02x}{:02x}{:02x}, at ({}, {}) in frame {}", pixel.red,
                                   pixel.green, pixel.blue, x, y, frame + 1);
    });
    if (first_too_many.empty()) return colours;
    throw InputError(fmt::format(
        "the hero has {} colours, and a GBA's sprite holds {} besides transparency; the "
        "first too many is {}. Reduce its palette",
        colours.size(), HeroArt::max_colours, first_too_many));
  }

  void add_picture(Bytes& bytes, const Image& frame, const PixelBounds& bounds) const {
    const auto index_at = [&](int x, int y) {
      const bool shows = x < frame.width && y < frame.height && frame.at(x, y).shows();
      return shows ? index_of_[frame.at(x, y).on_console()] : 0;
    };
    for (int top = bounds.top; top < bounds.top + art_.height; top += 8) {
      for (int left = bounds.left; left < bounds.left + art_.width; left += 8) {
        for (int pixel = 0; pixel < 64; pixel += 2) {
          const int x = left + pixel % 8;
          const int y = top + pixel / 8;
          bytes.push_back(static_cast<std::uint8_t>(index_at(x, y) | index_at(x + 1, y) << 4));
        }
      }
    }
  }

  const Animation& animation_;
  const Poses& poses_;
  HeroArt art_;
  std::vector<std::size_t> used_;  // the frame of each picture
  std::vector<std::uint16_t> index_of_ = std::vector<std::uint16_t>(1 << 15);
};

// Returns the number of columns.
std::size_t cut_if_sheet(Animation& animation, const PoseLayout& layout) {
  const Image sheet = animation.frames[0].image;
  const Size whole{sheet.width, sheet.height};
  if (animation.frames.size() > 1) {
    if (layout.frame_size.value_or(whole) == whole) return 1;
    throw InputError(
        fmt::format("this has frames of its own, of {}x{}; drop the size from --hero-frames",
                    whole.width, whole.height));
  }
  if (!animation.tags.empty() && !layout.frame_size) return 1;
  const Size size = layout.frame_size ? *layout.frame_size : guess_frame_size(sheet);
  animation = {cut_sheet(sheet, size)};
  return sheet.width / size.width;
}

Poses choose_poses(const Animation& animation, const PoseLayout& layout, std::size_t columns) {
  for (const Animation::Tag& tag : layout.tags) {
    if (tag.last < animation.frames.size()) continue;
    throw InputError(fmt::format("--hero-frames gives {} frame {}, and this has {} of {}x{}",
                                 tag.name, tag.last + 1, counted(animation.frames.size(), "frame"),
                                 animation.frames[0].image.width,
                                 animation.frames[0].image.height));
  }
  const auto& tags = layout.tags.empty() ? animation.tags : layout.tags;
  Poses poses = tags.empty() ? poses_by_place(animation.frames, columns) : poses_by_tag(tags);
  if (!poses[0].empty()) return poses;
  const auto other = std::ranges::find_if(poses, [](auto& frames) { return !frames.empty(); });
  poses[0] = {other == poses.end() ? 0 : other->front()};
  return poses;
}

}  // namespace

Hero make_hero(Animation animation, const PoseLayout& layout) {
  clear_background(animation);
  const std::size_t columns = cut_if_sheet(animation, layout);
  const Poses poses = choose_poses(animation, layout, columns);
  const Image& frame = animation.frames[0].image;
  return {HeroMaker(animation, poses).make(),
          fmt::format("{}x{} {}", frame.width, frame.height, describe(poses))};
}

}  // namespace framelock::art
