#include "tools/machines/built_in/invariants.h"

#include <fmt/core.h>
#include <algorithm>

#include "sim/assists.h"
#include "sim/platformer/body.h"
#include "sim/tick.h"

namespace framelock::machines {
using sim::Point;
using sim::Tile;
namespace {

// This looks at tiles by itself, and shares no code with the sweep that it checks.
class Geometry {
 public:
  explicit Geometry(const sim::Rules& rules)
      : level_(rules.level),
        pixel_(rules.tuning.model().scale),
        tile_(sim::tile_size * pixel_),
        half_width_(rules.tuning.model().body_width * pixel_ / 2),
        height_(rules.tuning.model().body_height * pixel_) {}

  // The path is a straight line, sideways or up or down.
  bool is_clear(Point from, Point to) const {
    const auto [left, right] = std::minmax(from.x, to.x);
    const auto [high, low] = std::minmax(from.y, to.y);
    return !any_of(tiles(left, right, line_of(high - height_), line_of(low - 1)), Tile::solid) &&
           !any_of(tiles(left, right, line_of(from.y - 1) + 1, line_of(to.y - 1)), Tile::one_way);
  }

  bool is_clear_across_then_along(Point from, Point to) const {
    const Point turn{to.x, from.y};
    return is_clear(from, turn) && is_clear(turn, to);
  }

  // The slip round a corner starts with the head flush under some row of tiles.
  bool is_clear_round_corner(Point from, Point to, std::int32_t reach_px) const {
    for (auto row = line_of(from.y - height_); row * tile_ + height_ >= to.y; --row) {
      for (std::int32_t slip = -reach_px; slip <= reach_px; ++slip) {
        const Point under{to.x + slip * pixel_, row * tile_ + height_};
        if (is_clear_across_then_along(from, under) && is_clear_across_then_along(under, to)) {
          return true;
        }
      }
    }
    return false;
  }

 private:
  std::int32_t line_of(std::int32_t at) const { return (at < 0 ? at - tile_ + 1 : at) / tile_; }

  // Returns the tiles in these rows, under a body whose feet go from `left` to `right`.
  Tile tiles(std::int32_t left, std::int32_t right, std::int32_t first_row,
             std::int32_t last_row) const {
    const std::int32_t first = line_of(left - half_width_);
    const std::int32_t last = line_of(right + half_width_ - 1);
    Tile found = Tile::empty;
    for (std::int32_t row = first_row; row <= last_row; ++row) {
      for (auto column = first; column <= last; ++column) found = found | level_.at(column, row);
    }
    return found;
  }

  sim::Level level_;
  std::int32_t pixel_;  // each in the model's unit
  std::int32_t tile_;
  std::int32_t half_width_;
  std::int32_t height_;
};

std::optional<std::string_view> flaw_of(const sim::Player& player, const sim::Rules& rules) {
  const sim::Model& model = rules.tuning.model();
  const Tile under = sim::tiles_under({player.x, player.y}, rules.level, model);
  if (any_of(under, Tile::solid)) return "inside a solid tile or a side wall";
  if (player.status == sim::Status::dead) {
    if (player.respawn_timer >= 1 && player.respawn_timer <= sim::respawn_frames) return {};
    return "dead, which needs a respawn_timer from 1 to 30";
  }
  if (player.status == sim::Status::won) return {};
  // Play only notices a tile as the body enters it.
  if (any_of(under, Tile::hazard | Tile::goal)) return "playing on a hazard or a goal";
  const std::int32_t depth = rules.level.height * sim::tile_size + model.body_height;
  if (player.y >= depth * model.scale) return "below the level";
  return {};
}

// A body moves sideways, then up or down, and round at most one corner if the tuning corrects
// those.
bool has_clear_path(Point from, Point to, const sim::Rules& rules) {
  const Geometry geometry(rules);
  const std::int32_t reach = rules.tuning[sim::corner_correction];
  return geometry.is_clear_across_then_along(from, to) ||
         (reach > 0 && geometry.is_clear_round_corner(from, to, reach));
}

}  // namespace

std::optional<std::string> why_unplayable(const sim::World& world, const sim::Engine& engine) {
  for (std::size_t seat = 0; seat < world.player_count; ++seat) {
    if (const auto flaw = flaw_of(world.players[seat], engine.rules())) {
      return fmt::format("player {} {}", seat + 1, *flaw);
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> why_impossible(const Pose& from, const Pose& to,
                                               const sim::Engine& engine) {
  constexpr std::string_view inside = "a body is inside a solid";
  const sim::Rules& rules = engine.rules();
  if (rules.tuning.is_platformer()) {
    const platformer::Bounds body = body_at({to.x, to.y}, engine.course().tuning);
    return is_embedded(body, engine.terrain()) ? std::optional(inside) : std::nullopt;
  }
  if (any_of(sim::tiles_under({to.x, to.y}, rules.level, rules.tuning.model()), Tile::solid))
    return inside;
  // A dead player is put back at the start, and takes no path there.
  if (from.status == sim::Status::dead || has_clear_path({from.x, from.y}, {to.x, to.y}, rules))
    return std::nullopt;
  return "a body passed through a solid or a one-way floor";
}

}  // namespace framelock::machines
