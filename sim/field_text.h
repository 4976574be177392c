#pragma once

// These functions write fields' values for people to read. They are in the core so that traces and
// the server's desync reports spell a value alike.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/fields.h"

namespace framelock::sim {

// Lengths are shown to 4 decimals, which tells apart the raw values of every model.
inline constexpr std::int64_t shown_per_pixel = 10'000;

// The longest text of a value is that of all ten buttons.
inline constexpr std::size_t max_value_text = 48;

// Returns a raw value at the precision shown. A length becomes 1/shown_per_pixel pixel, with halves
// rounded away from zero. Other kinds stay as they are.
constexpr std::int64_t shown_value(const Field& field, std::int32_t raw, std::int32_t scale) {
  if (field.kind != Field::Kind::length) return raw;
  const std::int64_t half = raw < 0 ? -scale : scale;
  return (2 * shown_per_pixel * raw + half) / (std::int64_t{2} * scale);
}

// Writes at most `max_value_text` characters, and returns the end of them.
char* write_shown(char* out, const Field& field, std::int64_t shown);

// Holds the text of a raw value without a heap.
class ValueText {
 public:
  ValueText(const Field& field, std::int32_t raw, std::int32_t scale);

  std::string_view view() const { return {text_.data(), size_}; }

 private:
  std::array<char, max_value_text> text_{};
  std::size_t size_;
};

}  // namespace framelock::sim
