#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace framelock::symbols {

struct CodeRange {
  std::uint32_t low = 0;
  std::uint32_t high = 0;  // excluded

  bool contains(std::uint32_t pc) const { return low <= pc && pc < high; }
};

inline bool any_contains(std::span<const CodeRange> ranges, std::uint32_t pc) {
  return std::ranges::any_of(ranges, [&](CodeRange range) { return range.contains(pc); });
}

}  // namespace framelock::symbols
