#include "tools/report/gif/animation.h"

#include <algorithm>
#include <optional>
#include <span>

#include "tools/report/gif/encoder.h"

namespace framelock::report {
using sim::Point;
using sim::tile_size;
namespace {

constexpr int zoom = 2;
constexpr int widest_view = 400;  // pixels of the level
constexpr int tallest_view = 240;
constexpr int closing_pause = 100;  // centiseconds

using Route = std::vector<Point>;

std::vector<Route> routes_of(const Trace& trace) {
  std::vector<Route> routes;
  for (std::size_t seat = 0; trace.has_positions() && seat < trace.players.size(); ++seat)
    routes.push_back(trace.feet(seat));
  return routes;
}

// A trace that has ended stays at its last place.
Point feet_at(const Route& route, std::size_t index) {
  return route[std::min(index, route.size() - 1)];
}

void draw_tile(Picture& picture, sim::Tile tile, Point at) {
  const Box whole{at.x, at.y, tile_size, tile_size};
  switch (tile) {
    case sim::Tile::solid: return picture.fill(whole, Ink::solid);
    case sim::Tile::goal: return picture.fill(whole, Ink::goal);
    case sim::Tile::pen: return picture.fill(whole, Ink::pen);
    case sim::Tile::one_way: return picture.fill({at.x, at.y, tile_size, 2}, Ink::one_way);
    case sim::Tile::hazard:
      for (int inset = 0; inset < tile_size / 2; ++inset) {
        picture.fill({at.x + inset, at.y + tile_size - 2 * inset - 2, tile_size - 2 * inset, 2},
                     Ink::hazard);
      }
      return;
    case sim::Tile::empty: return;
  }
}

void draw_legend(Picture& picture) {
  using Word = std::array<std::string_view, 5>;
  constexpr Word golden{".##..#..#...##..###.#..#", "#...#.#.#...#.#.#...##.#",
                        "#.#.#.#.#...#.#.##..#.##", "#.#.#.#.#...#.#.#...#..#",
                        ".##..#..###.##..###.#..#"};
  constexpr Word now{"#..#..#..#...#", "##.#.#.#.#...#", "#.##.#.#.#.#.#", "#..#.#.#.##.##",
                     "#..#..#..#...#"};
  const auto write = [&](const Word& word, int left, Ink ink) {
    for (int y = 0; y < std::ssize(word); ++y) {
      for (int x = 0; x < std::ssize(word[y]); ++x) {
        if (word[y][x] == '#') picture.fill({left + x, 2 + y}, ink);
      }
    }
  };
  picture.fill({0, 0, 47, 9}, Ink::sky);
  write(golden, 2, Ink::golden);
  write(now, 31, Ink::now);
}

class Sketcher {
 public:
  Sketcher(const Recording& recording, const harness::Verdict& verdict)
      : traits_(recording.game->traits()),
        golden_(routes_of(recording.golden)),
        now_(routes_of(recording.now)),
        level_(traits_.level),
        blank_(level_ ? std::min(level_->width * tile_size, widest_view) : widest_view,
               level_ ? std::clamp(level_->height * tile_size, tallest_view / 3, tallest_view)
                      : tallest_view) {
    if (verdict.differs()) {
      const harness::Divergence& divergence = *verdict.comparison->divergence;
      seat_ = std::clamp<std::int64_t>(divergence.player, 1, std::ssize(now_)) - 1;
      divergence_ = std::max<std::int64_t>(divergence.frame - recording.first_frame, 0);
    }
    camera_ = aim_ = centred_on(feet_at(now_[seat_], 0));
  }

  int width() const { return blank_.width; }
  int height() const { return blank_.height; }

  // Pictures must be taken in order, as the camera moves a little with each.
  Picture take(std::size_t index) {
    const Route& followed = now_[seat_];
    pan_toward(feet_at(followed, index));
    Picture picture = blank_;
    for (int y = camera_.y / tile_size - 1; level_ && y * tile_size < camera_.y + height(); ++y) {
      for (int x = camera_.x / tile_size; x * tile_size < camera_.x + width(); ++x) {
        draw_tile(picture, level_->at(x, y), on_screen({x * tile_size, y * tile_size}));
      }
    }
    draw_ghosts(picture, golden_, index, Ink::golden);
    draw_ghosts(picture, now_, index, Ink::now);
    if (divergence_ && index >= *divergence_) {
      const Point at = on_screen(feet_at(followed, *divergence_));
      picture.outline({at.x - 2, at.y - 2, 5, 5}, Ink::diverges);
    }
    if (!golden_.empty()) draw_legend(picture);
    return picture;
  }

 private:
  Point on_screen(Point at) const { return {at.x - camera_.x, at.y - camera_.y}; }

  // It leaves the level only upward, and only to keep the player in view.
  Point centred_on(Point feet) const {
    if (!level_) return {feet.x - width() / 2, feet.y - height() / 2};
    const int lowest = level_->height * tile_size - height();
    const int highest = std::min({0, lowest, feet.y < 0 ? feet.y - height() / 2 : 0});
    return {std::clamp(feet.x - width() / 2, 0, level_->width * tile_size - width()),
            std::clamp(feet.y - height() / 2, highest, lowest)};
  }

  // A moving camera redraws every pixel, so it waits until the player nears an edge.
  void pan_toward(Point feet) {
    const Point centred = centred_on(feet);
    const auto pan = [](int& at, int& aim, int wanted, int player, int size) {
      if (player - aim < size / 5 || player - aim > size - size / 5) aim = wanted;
      at += std::abs(aim - at) < 3 ? aim - at : (aim - at) / 3;
    };
    pan(camera_.x, aim_.x, centred.x, feet.x, width());
    pan(camera_.y, aim_.y, centred.y, feet.y, height());
  }

  void draw_ghosts(Picture& picture, std::span<const Route> routes, std::size_t index,
                   Ink ink) const {
    constexpr int marker = 6;  // pixels, for a body of no known size
    const int across = traits_.body_width > 0 ? traits_.body_width : marker;
    const int down = traits_.body_height > 0 ? traits_.body_height : marker;
    for (const Route& rows : routes) {
      if (rows.empty()) continue;
      for (std::size_t past = 0; past <= index; ++past) {
        const Point at = on_screen(feet_at(rows, past));
        picture.fill({at.x, at.y - 1}, ink);
      }
      const Point at = on_screen(feet_at(rows, index));
      const Box body{at.x - across / 2, at.y - down, across, down};
      picture.outline(body, ink);
      if (ink == Ink::now)
        picture.fill({body.left + 2, body.top + 2, body.width - 4, body.height - 4}, ink);
    }
  }

  const machines::Traits& traits_;
  std::vector<Route> golden_;
  std::vector<Route> now_;
  std::optional<sim::Level> level_;
  Picture blank_;
  std::size_t seat_ = 0;  // that the camera follows
  std::optional<std::size_t> divergence_;
  Point camera_;  // its top left
  Point aim_;
};

}  // namespace

std::string to_gif(const harness::Verdict& verdict, const Recording& recording) {
  if (!recording.now.has_positions()) {
    throw formats::InputError(
        verdict.path,
        "a GIF draws the columns x and y, and its game lacks one; write an .html page");
  }
  Sketcher film(recording, verdict);
  GifEncoder encoder(film.width(), film.height(), zoom, ink_colours);
  const int last = static_cast<int>(recording.now.frames(0)) - 1;
  for (int index = 0; index < last; index += frames_per_picture) {
    encoder.add(film.take(index), centiseconds_of(index));
  }
  encoder.add(film.take(last), closing_pause);
  return encoder.finish();
}

}  // namespace framelock::report
