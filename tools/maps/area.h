#pragma once

#include <algorithm>
#include <cstdint>

namespace framelock::maps {

// A rectangle of tiles. `right` and `bottom` are excluded.
struct Area {
  std::int64_t left = 0, top = 0, right = 0, bottom = 0;

  bool operator==(const Area&) const = default;
  std::int64_t width() const { return right - left; }
  std::int64_t height() const { return bottom - top; }
  bool is_empty() const { return right <= left || bottom <= top; }
  bool holds(std::int64_t column, std::int64_t row) const {
    return column >= left && column < right && row >= top && row < bottom;
  }
  std::size_t index_of(std::int64_t column, std::int64_t row) const {
    return static_cast<std::size_t>((row - top) * width() + column - left);
  }

  Area enclosing(const Area& other) const {
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
  void include(const Area& other) {
    if (!other.is_empty()) *this = is_empty() ? other : enclosing(other);
  }
  Area clipped(const Area& other) const {
    const Area both{std::max(left, other.left), std::max(top, other.top),
                    std::min(right, other.right), std::min(bottom, other.bottom)};
    return both.is_empty() ? Area{} : both;
  }
  void for_each(const auto& visit) const {
    for (std::int64_t row = top; row < bottom; ++row) {
      for (std::int64_t column = left; column < right; ++column) visit(column, row);
    }
  }
};

}  // namespace framelock::maps
