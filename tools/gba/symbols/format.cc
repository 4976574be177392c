#include "tools/gba/symbols/format.h"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::symbols {

double Format::number(std::int64_t raw) const {
  if (kind == Kind::floating) {
    if (bits == 64) return std::bit_cast<double>(raw) / scale;
    return std::bit_cast<float>(static_cast<std::uint32_t>(raw)) / scale;
  }
  if (is_signed) return static_cast<double>(raw) / scale;
  return static_cast<double>(static_cast<std::uint64_t>(raw)) / scale;
}

Format parse_format(std::string_view type) {
  constexpr std::array<std::string_view, 7> names{"u8", "s8", "u16", "s16", "u32", "s32", "f32"};
  const auto index = find_name(names, type);
  if (!index) {
    throw InputError(
        fmt::format("{} is not a type; use one of {}", quote(type), fmt::join(names, ", ")));
  }
  if (names[*index] == "f32") return {.kind = Format::Kind::floating};
  return {.bits = 8U << *index / 2, .is_signed = *index % 2 == 1};
}

}  // namespace framelock::symbols
