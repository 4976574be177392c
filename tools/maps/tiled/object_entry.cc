// Reads an object's numbers. Most levels can do without them, so a bad one is not an error.

#include <fmt/core.h>

#include "tools/base/text.h"
#include "tools/maps/tiled/document.h"

namespace framelock::maps::tiled {

void ObjectEntry::set_rotation(std::string_view text) {
  if (trim(text).empty()) return;
  rotation = parse_number(trim(text));
  if (!rotation) unread = fmt::format("rotation must be a number, not {}", quote(text));
}

void ObjectEntry::set_gid(std::string_view text) {
  const auto value = parse_integer(trim(text));
  gid = static_cast<std::uint32_t>(value.value_or(0));
  // Some writers hold the flips in a signed number.
  if (value != *gid && value != static_cast<std::int32_t>(*gid)) {
    gid = 0;
    unread = fmt::format("{} is not a tile id", quote(text));
  }
}

void ObjectEntry::add_point(std::string_view text) {
  const auto pair = split(text, ',');
  const auto x = parse_number(pair.front());
  const auto y = parse_number(pair.back());
  if (pair.size() != 2 || !x || !y) unread = fmt::format("{} is not a point", quote(text));
  points.push_back({x.value_or(0), y.value_or(0)});
}

}  // namespace framelock::maps::tiled
