#pragma once

// This file follows an access path through a console's memory.

#include "tools/gba/symbols/access_path.h"

namespace framelock::symbols {

inline std::optional<std::uint64_t> bytes_at(const Target& target, Location location,
                                             std::uint32_t size) {
  if (!location.is_value) return load(target, location.number, size);
  return size < 4 ? location.number & ((1U << 8 * size) - 1) : location.number;
}

inline bool lets_pass(const Hop& guard, std::uint64_t number) {
  if (guard.kind == Hop::Kind::length_above) return number > guard.tags.front();
  return (std::ranges::count(guard.tags, number) > 0) == (guard.kind == Hop::Kind::tag_among);
}

// Outside a Rust local, every read is where the route says.
struct PlainWalk {
  static std::optional<Location> locate(std::uint32_t address, std::uint32_t) {
    return Location{address};
  }
  static void follow(std::uint32_t) {}
};

template <class Walk>
std::optional<Location> follow_hops(const Target& target, const AccessPath& route,
                                    Location location, Walk&& walk) {
  const auto locate = [&](std::uint32_t size) {
    return location.is_value ? location : walk.locate(location.number, size);
  };
  for (const Hop& hop : route.hops) {
    const std::optional<Location> found = locate(hop.size);
    const auto bytes = found ? bytes_at(target, *found, hop.size) : std::nullopt;
    if (!bytes) return std::nullopt;
    if (hop.kind == Hop::Kind::follow) {
      const auto pointer = static_cast<std::uint32_t>(*bytes);
      if (!is_mapped(pointer, 1)) return std::nullopt;
      walk.follow(pointer);
      location = Location{pointer + hop.next};
    } else {
      if (!lets_pass(hop, *bytes)) return std::nullopt;
      location.number += hop.next;
    }
  }
  return locate(route.size);
}

// Returns where the value of a path that starts in no local is now, if it is anywhere.
inline std::optional<Location> locate_global(const Target& target, const AccessPath& route) {
  if (route.overlay && !target.has_loaded(*route.overlay)) return std::nullopt;
  return follow_hops(target, route, {route.start}, PlainWalk());
}

}  // namespace framelock::symbols
