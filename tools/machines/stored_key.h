#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tools/formats/column.h"
#include "tools/formats/key.h"

namespace framelock::machines {

// A key that lies in a core's or a ROM's memory, as users write and read its values.
struct StoredKey {
  explicit StoredKey(formats::Column stored_as);

  // Takes a number, `true`, `false` or an enum's name, and gives the raw value. Throws InputError.
  std::int64_t parse(std::string_view value) const;
  std::string format(std::int64_t raw) const;

  bool is_float() const;

  formats::Column column;
  formats::Knob knob;  // with no value
};

}  // namespace framelock::machines
