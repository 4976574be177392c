#include "tools/machines/stored_key.h"

#include <fmt/core.h>

#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::machines {
using formats::Column;
namespace {

// A knob counts in doubles, which cannot hold every 64-bit number.
bool is_wide(const Column& column) {
  return column.kind == Column::Kind::whole && column.max == INT64_MAX;
}

}  // namespace

StoredKey::StoredKey(Column stored_as)
    : column(std::move(stored_as)),
      knob{.name = column.name,
           .scale = is_float() ? 0 : column.scale,
           .is_whole = !is_float() && column.scale == 1,
           .min = column.is_unsigned64 ? 0 : column.min,
           .max = column.max} {}

bool StoredKey::is_float() const {
  return column.kind == Column::Kind::float32 || column.kind == Column::Kind::float64;
}

std::int64_t StoredKey::parse(std::string_view value) const {
  if (equal_ignoring_case(value, "true")) value = "1";
  if (equal_ignoring_case(value, "false")) value = "0";
  const bool is_name = column.kind == Column::Kind::choice && !parse_number(value);
  if (!is_float())
    return is_name || is_wide(column) ? column.nearest_raw(value) : knob.parse(value);
  const std::int64_t raw = column.nearest_raw(value);
  if (column.number({raw}) == 0 && parse_number(value) != 0) {
    throw InputError(
        fmt::format("{} = {} would become 0, as it is too small for a float", knob.name, value));
  }
  return raw;
}

std::string StoredKey::format(std::int64_t raw) const {
  return is_float() || is_wide(column) ? column.text(column.value_of(raw)) : knob.format(raw);
}

}  // namespace framelock::machines
