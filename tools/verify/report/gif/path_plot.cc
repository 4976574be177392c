#include "tools/verify/report/gif/path_plot.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/core/framelock_core.h"
#include "tools/verify/report/gif/colours.h"

namespace framelock::report {
using sim::Point;
using sim::tile_size;
namespace {

constexpr int widest_view = 400;  // pixels of the level
constexpr int tallest_view = 240;

// Converts the game's units to pixels.
struct Projection {
  double left = 0;
  double top = 0;
  double scale = 1;

  // With no level there is nothing to follow a player past, so the whole path is in view.
  static Projection fitting(const Recording& recording) {
    constexpr double margin = 24;
    const auto range_of = [&](std::string_view column) {
      std::pair<double, double> range{NAN, NAN};
      for (const Trace* trace : {&recording.golden, &recording.now}) {
        for (std::size_t seat = 0; trace->has_positions() && seat < trace->players.size(); ++seat) {
          for (const double value : trace->numbers(seat, column))
            range = {std::fmin(range.first, value), std::fmax(range.second, value)};
        }
      }
      return range;
    };
    const auto [left, right] = range_of("x");
    const auto [top, bottom] = range_of("y");
    const double most = recording.playable.game->traits().body_width > 0 ? 1 : 16;
    const double scale = std::min({most, (widest_view - 2 * margin) / (right - left),
                                   (tallest_view - 2 * margin) / (bottom - top)});
    return {(left + right - widest_view / scale) / 2, (top + bottom - tallest_view / scale) / 2,
            scale};
  }

  std::optional<Point> operator()(double x, double y) const {
    if (!std::isfinite(x + y)) return std::nullopt;
    const auto pixels = [&](double length) {
      constexpr double far = 1'000'000;
      return static_cast<std::int32_t>(std::clamp(length * scale, -far, far));
    };
    return Point{pixels(x - left), pixels(y - top)};
  }
};

// A trace that has ended stays at its last place.
std::optional<Point> feet_at(std::span<const std::optional<Point>> route, std::size_t index) {
  return route.empty() ? std::nullopt : route[std::min(index, route.size() - 1)];
}

void draw_tile(Picture& picture, sim::Tile tile, Point at) {
  const auto fill = [&](Rectangle box, Colour colour) {
    picture.fill({at.x + box.left, at.y + box.top, box.width, box.height}, colour);
  };
  const auto slope = [&](int left, int right) {
    for (int x = 0; x < tile_size; ++x) {
      const int height = left + (right - left) * (2 * x + 1) / (2 * tile_size);
      fill({x, tile_size - height, 1, height}, colours::solid);
    }
  };
  constexpr Rectangle whole{0, 0, tile_size, tile_size};
  switch (static_cast<int>(tile)) {
    case FRAMELOCK_SOLID: return fill(whole, colours::solid);
    case FRAMELOCK_GOAL: return fill(whole, colours::goal);
    case FRAMELOCK_PEN: return fill(whole, colours::pen);
    case FRAMELOCK_ONE_WAY: return fill({0, 0, tile_size, 2}, colours::one_way);
    case FRAMELOCK_HAZARD:
      for (int inset = 0; inset < tile_size / 2; ++inset)
        fill({inset, tile_size - 2 * inset - 2, tile_size - 2 * inset, 2}, colours::hazard);
      return;
    case FRAMELOCK_LADDER:
      for (const Rectangle& bar : {Rectangle{1, 0, 1, 8}, Rectangle{6, 0, 1, 8},
                                   Rectangle{1, 1, 6, 1}, Rectangle{1, 5, 6, 1}})
        fill(bar, colours::one_way);
      return;
    case FRAMELOCK_SPRING:
      for (const Rectangle& bar : {Rectangle{0, 3, 8, 2}, Rectangle{3, 5, 2, 3}})
        fill(bar, colours::one_way);
      return;
    case FRAMELOCK_RISE: return slope(0, 8);
    case FRAMELOCK_FALL: return slope(8, 0);
    case FRAMELOCK_RISE_LOW: return slope(0, 4);
    case FRAMELOCK_RISE_HIGH: return slope(4, 8);
    case FRAMELOCK_FALL_HIGH: return slope(8, 4);
    case FRAMELOCK_FALL_LOW: return slope(4, 0);
    default: return;
  }
}

using Lettering = std::array<std::string_view, 5>;

void write(Picture& picture, const Lettering& rows, Point at, Colour colour) {
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (int x = 0; x < std::ssize(rows[y]); ++x) {
      if (rows[y][x] == '#') picture.fill({at.x + x, at.y + y}, colour);
    }
  }
}

void draw_number(Picture& picture, std::size_t seat, Point at, Colour colour) {
  constexpr std::array<Lettering, sim::max_players> digits{{{".#.", "##.", ".#.", ".#.", "###"},
                                                            {"##.", "..#", ".#.", "#..", "###"},
                                                            {"##.", "..#", ".#.", "..#", "##."},
                                                            {"#.#", "#.#", "###", "..#", "..#"}}};
  write(picture, digits[seat], at, colour);
}

void draw_legend(Picture& picture) {
  constexpr Lettering golden{".##..#..#...##..###.#..#", "#...#.#.#...#.#.#...##.#",
                             "#.#.#.#.#...#.#.##..#.##", "#.#.#.#.#...#.#.#...#..#",
                             ".##..#..###.##..###.#..#"};
  constexpr Lettering now{"#..#..#..#...#", "##.#.#.#.#...#", "#.##.#.#.#.#.#", "#..#.#.#.##.##",
                          "#..#..#..#...#"};
  picture.fill({0, 0, 47, 9}, colours::sky);
  write(picture, golden, {2, 2}, colours::golden);
  write(picture, now, {31, 2}, colours::players[0]);
}

}  // namespace

PathPlotter::PathPlotter(const Recording& recording, const verify::Verdict& verdict)
    : level_(recording.playable.game->traits().level),
      trace_(recording.now),
      rows_(recording.now.players[0]),
      props_(recording.props),
      blank_(level_ ? std::min(level_->width * tile_size, widest_view) : widest_view,
             level_ ? std::clamp(level_->height * tile_size, tallest_view / 3, tallest_view)
                    : tallest_view,
             colours::sky) {
  const Projection project = level_ ? Projection{} : Projection::fitting(recording);
  const auto routes_of = [&](const Trace& trace) {
    std::vector<Route> routes(trace.has_positions() ? trace.players.size() : 0);
    for (std::size_t seat = 0; seat < routes.size(); ++seat) {
      std::ranges::transform(trace.numbers(seat, "x"), trace.numbers(seat, "y"),
                             std::back_inserter(routes[seat]), project);
    }
    return routes;
  };
  golden_ = routes_of(recording.golden);
  now_ = routes_of(recording.now);

  const auto side_of = [&](int length) {
    constexpr int marker = 6;  // pixels, for a body of no known size
    return length > 0 ? std::max(static_cast<int>(length * project.scale), 2) : marker;
  };
  const machines::Traits& traits = recording.playable.game->traits();
  body_ = {side_of(traits.body_width), side_of(traits.body_height)};

  if (verdict.differs()) {
    const verify::Divergence& divergence = *verdict.comparison->divergence;
    seat_ = std::clamp<std::int64_t>(divergence.player, 1, std::ssize(now_)) - 1;
    if (divergence.frame >= recording.first_frame)
      divergence_ = divergence.frame - recording.first_frame;
  }
  camera_ = aim_ = centred_on(feet_at(now_[seat_], 0).value_or(Point{}));
}

Picture PathPlotter::take(std::size_t index) {
  if (const auto feet = feet_at(now_[seat_], index)) pan_toward(*feet);
  Picture picture = blank_;
  draw_level(picture);
  while (rows_.size() > 0 && trace_.frames(0) - rows_.size() <= static_cast<std::int64_t>(index))
    rows_.pop();
  draw_props(picture);
  draw_ghosts(picture, index, /*is_golden=*/true);
  draw_ghosts(picture, index, /*is_golden=*/false);
  if (divergence_ && index >= *divergence_) {
    if (const auto feet = feet_at(now_[seat_], *divergence_)) {
      const Point at = on_screen(*feet);
      picture.outline({at.x - 2, at.y - 2, 5, 5}, colours::diverges);
    }
  }
  if (!golden_.empty()) draw_legend(picture);
  return picture;
}

// The camera leaves the level only upward, and only to keep the player in view.
Point PathPlotter::centred_on(Point feet) const {
  if (!level_) return {};
  const int lowest = level_->height * tile_size - blank_.height;
  const int highest = std::min({0, lowest, feet.y < 0 ? feet.y - blank_.height / 2 : 0});
  return {std::clamp(feet.x - blank_.width / 2, 0, level_->width * tile_size - blank_.width),
          std::clamp(feet.y - blank_.height / 2, highest, lowest)};
}

// A moving camera redraws every pixel, so it waits until the player nears an edge.
void PathPlotter::pan_toward(Point feet) {
  const Point centred = centred_on(feet);
  const auto pan = [](int& at, int& aim, int wanted, int player, int size) {
    if (player - aim < size / 5 || player - aim > size - size / 5) aim = wanted;
    at += std::abs(aim - at) < 3 ? aim - at : (aim - at) / 3;
  };
  pan(camera_.x, aim_.x, centred.x, feet.x, blank_.width);
  pan(camera_.y, aim_.y, centred.y, feet.y, blank_.height);
}

void PathPlotter::draw_level(Picture& picture) const {
  if (!level_) return;
  for (int y = camera_.y / tile_size - 1; y * tile_size < camera_.y + picture.height; ++y) {
    for (int x = camera_.x / tile_size; x * tile_size < camera_.x + picture.width; ++x)
      draw_tile(picture, level_->at(x, y), on_screen({x * tile_size, y * tile_size}));
  }
}

void PathPlotter::draw_props(Picture& picture) const {
  using enum machines::Prop::Kind;
  const Row& row = rows_.popped();
  const auto value_of = [&](const std::string& name) {
    const auto column = trace_.find(name);
    return column ? trace_.number(row, *column) : 0;
  };
  for (const machines::Prop& prop : props_) {
    if (const auto fate = trace_.find(prop.fate)) {
      const auto* bits = std::get_if<std::int64_t>(&row[*fate]);
      if (bits != nullptr ? (*bits >> prop.fate_bit & 1) != 0 : row[*fate] == Cell("dead"))
        continue;
    }
    const auto corner = Projection{}(prop.left + value_of(prop.x), prop.top + value_of(prop.y));
    if (!corner) continue;
    const auto [x, y] = on_screen(*corner);
    const auto width = static_cast<int>(prop.width);
    const auto height = static_cast<int>(prop.height);
    switch (prop.kind) {
      case prize:
        picture.fill({x + width / 2 - 2, y + height / 2 - 2, 4, 4}, colours::diverges);
        break;
      case marker: picture.fill({x + width / 2 - 1, y, 2, height}, colours::goal); break;
      case danger: picture.fill({x, y, width, height}, colours::hazard); break;
      case floor: picture.fill({x, y, width, height}, colours::one_way);
    }
  }
}

void PathPlotter::draw_ghosts(Picture& picture, std::size_t index, bool is_golden) const {
  const std::vector<Route>& routes = is_golden ? golden_ : now_;
  for (std::size_t seat = 0; seat < routes.size(); ++seat) {
    const Colour colour = is_golden ? colours::golden : colours::players[seat];
    for (std::size_t past = 0; past <= index; ++past) {
      const auto feet = feet_at(routes[seat], past);
      if (feet) picture.fill({on_screen(*feet).x, on_screen(*feet).y - 1}, colour);
    }
    const auto feet = feet_at(routes[seat], index);
    if (!feet) continue;
    const Point at = on_screen(*feet);
    const Rectangle body{at.x - body_.x / 2, at.y - body_.y, body_.x, body_.y};
    picture.outline(body, colour);
    if (!is_golden)
      picture.fill({body.left + 2, body.top + 2, body.width - 4, body.height - 4}, colour);
    if (now_.size() > 1)
      draw_number(picture, seat, {at.x - 1, is_golden ? at.y + 2 : body.top - 7}, colour);
  }
}

}  // namespace framelock::report
