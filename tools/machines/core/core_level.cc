#include "tools/machines/core/core_level.h"

#include <algorithm>
#include <cstring>

#include "sim/hash.h"

namespace framelock::machines {
using formats::nearest_pixel;

CoreLevel::CoreLevel(const GameSource& source) {
  static const formats::LevelFile no_level;
  const formats::LevelFile& level = source.level ? *source.level : no_level;
  for (std::size_t seat = 0; std::cmp_less(seat, source.scenario.player_count); ++seat) {
    const auto& exact = source.scenario.starts[seat];
    const auto& start = starts_[seat] = exact                ? exact
                                        : level.starts[seat] ? level.starts[seat]
                                                             : starts_[0];
    if (!start) break;
    objects_.push_back({FRAMELOCK_KIND_START, nearest_pixel(start->x), nearest_pixel(start->y)});
  }
  for (const formats::LevelObject& object : level.objects) {
    std::vector<FramelockPoint>& path = paths_.emplace_back();
    for (const auto [x, y] : object.path) path.push_back({nearest_pixel(x), nearest_pixel(y)});
    objects_.push_back({object.kind.c_str(), nearest_pixel(object.top_left[0]),
                        nearest_pixel(object.top_left[1]), nearest_pixel(object.width),
                        nearest_pixel(object.height), path.data(),
                        static_cast<std::uint32_t>(path.size())});
  }
  view_ = {level.rich_view().cells, level.width, level.height, objects_.data(),
           static_cast<std::uint32_t>(objects_.size())};
}

std::vector<std::uint8_t> CoreLevel::image() const {
  std::vector<std::uint8_t> image(sizeof(FramelockLevel));
  const auto append = [&image]<class Part>(const Part* first, std::size_t count) -> const Part* {
    if (count == 0) return nullptr;
    const std::size_t offset = (image.size() + alignof(Part) - 1) / alignof(Part) * alignof(Part);
    image.resize(offset + count * sizeof(Part));
    std::memcpy(&image[offset], first, count * sizeof(Part));
    return reinterpret_cast<const Part*>(offset);  // NOLINT(performance-no-int-to-ptr)
  };
  std::vector<FramelockObject> objects = objects_;
  for (FramelockObject& object : objects) {
    object.kind = append(object.kind, std::strlen(object.kind) + 1);
    object.path = append(object.path, object.path_length);
  }
  FramelockLevel level = view_;
  level.objects = append(objects.data(), objects.size());
  level.tiles = append(level.tiles, static_cast<std::size_t>(level.width) * level.height);
  std::memcpy(image.data(), &level, sizeof level);
  return image;
}

std::string CoreLevel::digest() const {
  if (view_.width == 0) return "";
  sim::Hash hash;
  hash.add_word(view_.width)
      .add_bytes({view_.tiles, static_cast<std::size_t>(view_.width) * view_.height});
  for (const FramelockObject& object : std::span(objects_).last(paths_.size())) {
    for (const char letter : std::string_view(object.kind))
      hash.add_word(static_cast<std::uint8_t>(letter));
    for (const std::int32_t length : {object.x, object.y, object.width, object.height})
      hash.add_word(length);
    for (const auto [x, y] : std::span(object.path, object.path_length))
      hash.add_word(x).add_word(y);
  }
  return formats::format_digest(hash.value());
}

}  // namespace framelock::machines
