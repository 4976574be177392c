#include "tools/formats/pack_objects.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "sim/engine/engine.h"
#include "tools/base/error.h"

namespace framelock::formats {
namespace {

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

}  // namespace

std::vector<std::uint8_t> pack_objects(const LevelFile& level) {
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

}  // namespace framelock::formats
