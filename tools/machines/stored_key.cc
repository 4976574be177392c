#include "tools/machines/stored_key.h"

#include <utility>

#include "tools/formats/text.h"

namespace framelock::machines {
using formats::Column;

StoredKey::StoredKey(Column stored_as)
    : column(std::move(stored_as)),
      knob{.name = column.name,
           .scale = is_float() ? 0 : column.scale,
           .is_whole = !is_float() && column.scale == 1,
           .min = column.min,
           .max = column.max} {}

bool StoredKey::is_float() const {
  return column.kind == Column::Kind::float32 || column.kind == Column::Kind::float64;
}

std::int64_t StoredKey::parse(std::string_view value) const {
  if (formats::equal_ignoring_case(value, "true")) value = "1";
  if (formats::equal_ignoring_case(value, "false")) value = "0";
  const bool is_name = column.kind == Column::Kind::choice && !formats::parse_number(value);
  return is_float() || is_name ? column.nearest_raw(value) : knob.parse(value);
}

std::string StoredKey::format(std::int64_t raw) const {
  return is_float() ? column.text({raw}) : knob.format(raw);
}

}  // namespace framelock::machines
