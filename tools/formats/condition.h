#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "sim/world.h"

namespace framelock::formats {

// COLUMN OP VALUE, such as `x > 100` or `p2.status == won`. Values compare as a trace shows them.
struct Condition {
  enum class Op : std::uint8_t { equal, unequal, less_or_equal, greater_or_equal, less, greater };

  std::size_t seat = 0;
  std::size_t column = 0;
  Op op = Op::equal;
  std::int64_t value = 0;

  static Condition parse(std::string_view text, int player_count);

  std::int64_t actual(const sim::World& world, std::int32_t scale) const;
  bool holds(const sim::World& world, std::int32_t scale) const;

  std::string subject() const;  // the COLUMN part
  std::string text() const;
};

}  // namespace framelock::formats
