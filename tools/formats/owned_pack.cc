#include "tools/formats/owned_pack.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "sim/engine/engine.h"
#include "tools/base/error.h"
#include "tools/formats/pack_objects.h"

namespace framelock::formats {
namespace {

sim::Point to_point(const Start& start, const sim::Model& model) {
  return {static_cast<std::int32_t>(std::lround(start.x * model.scale)),
          static_cast<std::int32_t>(std::lround(start.y * model.scale))};
}

// Where one model's body fits in a level.
class Fitting {
 public:
  explicit Fitting(const sim::Rules& rules) : rules_(rules), model_(rules.tuning.model()) {
    if (!rules.tuning.is_platformer()) return;
    rich_ = sim::platformer_tuning(rules.tuning);
    model_.body_width = rich_->body_width;
    model_.body_height = rich_->body_height;
  }

  std::optional<sim::Point> nearest(const Start& start) const {
    const sim::Point feet = to_point(start, model_);
    if (!rich_) return sim::nearest_start(feet, rules_.level, model_);
    const auto room = nearest_room({feet.x, feet.y}, *rich_, sim::terrain_of(rules_.level));
    return room ? std::optional(sim::Point{room->x, room->y}) : std::nullopt;
  }

  std::string why_no_room(const Start& start) const {
    const sim::Tile found = tiles_under(to_point(start, model_));
    const char* obstacle = any_of(found, sim::Tile::solid)    ? "inside a solid tile or a side wall"
                           : any_of(found, sim::Tile::hazard) ? "on a hazard"
                           : any_of(found, sim::Tile::goal)   ? "on a goal"
                                                              : "outside the level";
    return fmt::format("the start at {} {} puts the {}x{} px body of the {} model {}", start.x,
                       start.y, model_.body_width, model_.body_height, model_.name, obstacle);
  }

 private:
  sim::Tile tiles_under(sim::Point feet) const {
    if (!rich_) return sim::tiles_under(feet, rules_.level, model_);
    const platformer::Bounds body = body_at({feet.x, feet.y}, *rich_);
    const platformer::Terrain terrain = sim::terrain_of(rules_.level);
    return is_embedded(body, terrain) ? sim::Tile::solid
                                      : static_cast<sim::Tile>(terrain.stuff_in(body));
  }

  const sim::Rules& rules_;
  sim::Model model_;
  std::optional<platformer::Tuning> rich_;
};

std::optional<sim::Point> place_start(std::size_t seat, const LevelFile& level,
                                      const sim::Rules& rules,
                                      const OwnedPack::ExactStarts& exact) {
  const Fitting fitting(rules);
  if (const auto& start = exact.starts[seat]) {
    const sim::Point feet = to_point(*start, rules.tuning.model());
    if (fitting.nearest(*start) == feet) return feet;
    throw InputError(exact.file, start->line, fitting.why_no_room(*start));
  }
  if (const auto& start = level.starts[seat]) {
    if (const auto feet = fitting.nearest(*start)) return feet;
    throw InputError(level.path, start->line, fitting.why_no_room(*start));
  }
  return std::nullopt;
}

sim::Level view_for(const sim::Tuning& tuning, const LevelFile& level) {
  return tuning.is_platformer() ? level.rich_view() : level.view();
}

std::vector<std::uint8_t> objects_for(const sim::Tuning& tuning, const LevelFile& level) {
  return tuning.is_platformer() ? pack_objects(level) : std::vector<std::uint8_t>();
}

sim::Rules rules_of(const LevelFile& level, const sim::Tuning& tuning,
                    std::span<const std::uint8_t> objects, const OwnedPack::ExactStarts& exact) {
  if (tuning.is_platformer()) {
    check_objects(level, tuning);
  } else {
    level.check_suits(tuning.model());
  }
  sim::Rules rules{.level = view_for(tuning, level), .tuning = tuning, .objects = objects};
  for (std::size_t seat = 0; seat < rules.starts.size(); ++seat) {
    const auto feet = place_start(seat, level, rules, exact);
    if (!feet && seat == 0) throw InputError(level.path, 1, level.why_no_start());
    rules.starts[seat] = feet.value_or(rules.starts[0]);
  }
  return rules;
}

std::vector<std::uint8_t> bytes_of(const sim::Pack& pack) {
  std::vector<std::uint8_t> bytes(sim::any_pack_size(pack.rules));
  sim::write_any_pack(pack, bytes);
  return bytes;
}

}  // namespace

OwnedPack::OwnedPack(const LevelFile& level, const NamedTuning& tuning, const ExactStarts& exact)
    : OwnedPack(sim::Pack{rules_of(level, tuning.tuning, objects_for(tuning.tuning, level), exact),
                          level.name(), tuning.name}) {}

OwnedPack::OwnedPack(const sim::Pack& pack) : OwnedPack(bytes_of(pack)) {}

OwnedPack::OwnedPack(std::vector<std::uint8_t> bytes)
    : bytes_(std::make_shared<const std::vector<std::uint8_t>>(std::move(bytes))) {
  if (const auto fault = sim::read_any_pack(*bytes_, pack_); fault != sim::PackFault::none) {
    throw InputError(sim::describe(fault));
  }
}

OwnedPack OwnedPack::from_bytes(std::span<const std::uint8_t> bytes) {
  return OwnedPack(std::vector(bytes.begin(), bytes.end()));
}

OwnedPack OwnedPack::with_overrides(Overrides overrides) const {
  sim::Pack pack = pack_;
  pack.rules.tuning = formats::with_overrides(pack.rules.tuning, overrides);
  return pack.rules.tuning == rules().tuning ? *this : OwnedPack(pack);
}

Starts OwnedPack::starts() const {
  const double scale = model().scale;
  Starts starts;
  for (std::size_t seat = 0; seat < starts.size(); ++seat) {
    const sim::Point feet = rules().starts[seat];
    if (seat == 0 || feet != rules().starts[0]) starts[seat] = {feet.x / scale, feet.y / scale};
  }
  return starts;
}

LevelFile OwnedPack::level() const {
  const auto [cells, width, height] = rules().level;
  const std::vector all(cells, cells + static_cast<std::size_t>(width) * height);
  LevelFile level{std::string(level_name()), width, height, all, starts()};
  std::ranges::replace_if(
      level.cells, [](std::uint8_t cell) { return cell > FRAMELOCK_PEN; }, FRAMELOCK_EMPTY);
  if (level.cells != all) level.rich_cells = all;
  level.objects = unpack_objects(rules().objects);
  return level;
}

bool OwnedPack::has_level(const LevelFile& level) const {
  const sim::Level& own = rules().level;
  return level.width == own.width && level.height == own.height &&
         std::equal(own.cells, own.cells + level.cells.size(),
                    view_for(rules().tuning, level).cells) &&
         std::ranges::equal(objects_for(rules().tuning, level), rules().objects);
}

}  // namespace framelock::formats
