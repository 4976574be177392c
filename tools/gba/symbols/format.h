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

// What a raw value means. An integer's raw value is the integer, and a float's is its bits.
struct Format {
  enum class Kind { integer, boolean, floating, enumeration };

  Kind kind = Kind::integer;
  std::uint32_t bits = 32;
  bool is_signed = false;
  double scale = 1;  // raw units in one unit
  std::vector<Enumerator> enumerators;

  // Returns the low `bits` of these bytes, sign-extended if the format is signed.
  std::int64_t raw_of_bytes(std::uint64_t bytes) const {
    const std::uint32_t spare = 64 - bits;
    return is_signed ? static_cast<std::int64_t>(bytes << spare) >> spare
                     : static_cast<std::int64_t>(bytes << spare >> spare);
  }

  double number(std::int64_t raw) const;
};

// Takes u8, s8, u16, s16, u32, s32 or f32. Throws InputError for any other text.
Format parse_format(std::string_view type);

}  // namespace framelock::symbols
