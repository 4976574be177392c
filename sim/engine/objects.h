#pragma once

// Rules::objects holds each of a level's objects as a record and then its path's corners.

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "sim/platformer/course.h"

namespace framelock::sim {

// Packs store positions in this list, so it only ever grows at the end.
inline constexpr std::array object_kinds{FRAMELOCK_KIND_COIN, FRAMELOCK_KIND_CHECKPOINT,
                                         FRAMELOCK_KIND_ENEMY, FRAMELOCK_KIND_PLATFORM};

inline constexpr std::size_t max_corners = platformer::max_legs + 1;  // of one path
inline constexpr std::size_t max_objects_bytes = 32 * std::size_t{1024};

// Lengths are pixels.
struct ObjectRecord {
  std::uint32_t kind = 0;
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::uint32_t corners = 0;
};

// Calls `action` with each record and the bytes of its corners. Returns false at invalid bytes.
bool for_each_object(std::span<const std::uint8_t> bytes, auto action) {
  while (!bytes.empty()) {
    ObjectRecord record;
    if (bytes.size() < sizeof record) return false;
    std::memcpy(static_cast<void*>(&record), bytes.data(), sizeof record);
    if (record.kind >= object_kinds.size() || record.corners > max_corners) return false;
    const std::size_t path_size = record.corners * sizeof(FramelockPoint);
    if (bytes.size() < sizeof record + path_size) return false;
    action(record, bytes.subspan(sizeof record, path_size));
    bytes = bytes.subspan(sizeof record + path_size);
  }
  return true;
}

}  // namespace framelock::sim
