#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace framelock::symbols {

struct Enumerator {
  std::int64_t raw = 0;
  std::string name;

  bool operator==(const Enumerator&) const = default;
};

// What a raw value means. That of an integer is the integer, and that of a float is its bits.
struct Format {
  enum class Kind { integer, boolean, floating, enumeration };

  Kind kind = Kind::integer;
  std::uint32_t bits = 32;
  bool is_signed = false;
  double scale = 1;  // raw units in one unit
  std::vector<Enumerator> enumerators;

  // The low `bits` of these bytes, with their sign.
  std::int64_t raw_of_bytes(std::uint64_t bytes) const {
    const std::uint32_t spare = 64 - bits;
    return is_signed ? static_cast<std::int64_t>(bytes << spare) >> spare
                     : static_cast<std::int64_t>(bytes << spare >> spare);
  }

  double number(std::int64_t raw) const;
};

// u8, s8, u16, s16, u32, s32 or f32. Throws InputError.
Format parse_format(std::string_view type);

}  // namespace framelock::symbols
