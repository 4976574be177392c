#include "tools/formats/owned_pack.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <utility>

#include "sim/engine/engine.h"
#include "tools/base/error.h"

namespace framelock::formats {
namespace {

sim::Point to_point(const Start& start, const sim::Model& model) {
  return {static_cast<std::int32_t>(std::lround(start.x * model.scale)),
          static_cast<std::int32_t>(std::lround(start.y * model.scale))};
}

// Finds where one model's body fits in a level.
class BodyFit {
 public:
  explicit BodyFit(const sim::Rules& rules) : rules_(rules), model_(rules.tuning.model()) {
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
  const BodyFit fit(rules);
  if (const auto& start = exact.starts[seat]) {
    const sim::Point feet = to_point(*start, rules.tuning.model());
    if (fit.nearest(*start) == feet) return feet;
    throw InputError(exact.file, start->line, fit.why_no_room(*start));
  }
  if (const auto& start = level.starts[seat]) {
    if (const auto feet = fit.nearest(*start)) return feet;
    throw InputError(level.path, start->line, fit.why_no_room(*start));
  }
  return std::nullopt;
}

sim::Level view_for(const sim::Tuning& tuning, const LevelFile& level) {
  return tuning.is_platformer() ? level.rich_view() : level.view();
}

// Calls `action` with each object's record and corners, kind by kind.
void for_each_known(const LevelFile& level, auto action) {
  for (std::uint32_t kind = 0; kind < sim::object_kinds.size(); ++kind) {
    for (const LevelObject& object : level.objects) {
      if (object.kind != sim::object_kinds[kind]) continue;
      std::vector<FramelockPoint> path;
      if (object.kind == FRAMELOCK_KIND_PLATFORM) {
        for (const auto [x, y] : object.path) path.push_back({nearest_pixel(x), nearest_pixel(y)});
      }
      action(
          sim::ObjectRecord{kind, nearest_pixel(object.top_left[0]),
                            nearest_pixel(object.top_left[1]), nearest_pixel(object.width),
                            nearest_pixel(object.height), static_cast<std::uint32_t>(path.size())},
          path);
    }
  }
}

std::string explain(platformer::Flaw flaw, const platformer::Tuning& tuning) {
  using enum platformer::Flaw;
  const auto past = [](std::size_t limit, std::string_view what) {
    return fmt::format("is past the platformer model's limit of {} {}", limit, what);
  };
  switch (flaw) {
    case too_many_actors: return past(platformer::max_actors, "enemies and platforms in all");
    case too_many_coins: return past(platformer::max_coins, "coins");
    case too_many_checkpoints: return past(platformer::max_checkpoints, "checkpoints");
    case too_many_legs: return past(platformer::max_legs, "straight parts in all platforms' paths");
    case path_too_long: return past(platformer::max_path_pixels, "px for a path");
    default:
      return fmt::format("has no room for the {}x{} px body to come back", tuning.body_width,
                         tuning.body_height);
  }
}

// Returns the objects that the tuning's model has, at whole pixels, as a pack holds them.
std::vector<std::uint8_t> pack_objects(const sim::Tuning& tuning, const LevelFile& level) {
  if (!tuning.is_platformer()) return {};
  std::vector<std::uint8_t> bytes;
  const auto append = [&](const auto& value) {
    const auto* const first = reinterpret_cast<const std::uint8_t*>(&value);
    bytes.insert(bytes.end(), first, first + sizeof value);
  };
  for_each_known(level, [&](const sim::ObjectRecord& record, const auto& path) {
    append(record);
    std::ranges::for_each(path, append);
  });
  return bytes;
}

std::vector<LevelObject> unpack_objects(std::span<const std::uint8_t> bytes) {
  std::vector<LevelObject> objects;
  sim::for_each_object(bytes, [&](const sim::ObjectRecord& record, auto path) {
    const auto real = [](std::int32_t pixels) { return static_cast<double>(pixels); };
    LevelObject object{sim::object_kinds[record.kind],
                       {real(record.x), real(record.y)},
                       real(record.width),
                       real(record.height)};
    for (FramelockPoint corner; !path.empty(); path = path.subspan(sizeof corner)) {
      std::memcpy(&corner, path.data(), sizeof corner);
      object.path.push_back({real(corner.x), real(corner.y)});
    }
    objects.push_back(std::move(object));
  });
  return objects;
}

// Throws if the platformer model would leave out any of the objects.
void check_objects(const LevelFile& level, const sim::Tuning& tuning) {
  const auto course = std::make_unique<platformer::Course>();
  course->begin(sim::platformer_tuning(tuning));
  for_each_known(level, [&](const sim::ObjectRecord& record, const auto& path) {
    const char* const kind = sim::object_kinds[record.kind];
    const platformer::Flaw flaw = course->add(
        {kind, record.x, record.y, record.width, record.height, path.data(), record.corners},
        sim::terrain_of(level.rich_view()));
    if (flaw == platformer::Flaw::none) return;
    throw InputError(level.path, fmt::format("the {} at {} {} {}", kind, record.x, record.y,
                                             explain(flaw, course->tuning)));
  });
}

sim::Rules rules_of(const LevelFile& level, const sim::Tuning& tuning,
                    std::span<const std::uint8_t> objects, const OwnedPack::ExactStarts& exact) {
  if (tuning.is_platformer()) {
    check_objects(level, tuning);
  } else {
    level.check_supported_by(tuning.model());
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
    : OwnedPack(sim::Pack{rules_of(level, tuning.tuning, pack_objects(tuning.tuning, level), exact),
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
         std::ranges::equal(pack_objects(rules().tuning, level), rules().objects);
}

}  // namespace framelock::formats
