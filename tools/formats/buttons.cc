#include "tools/formats/buttons.h"

#include <fmt/core.h>

#include "sim/field_text.h"
#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::formats {

sim::Pad parse_buttons(std::string_view text) {
  sim::Pad pad;
  if (text == "-") return pad;
  for (const std::string_view name : split(text, '+')) {
    if (name.empty()) throw InputError("a button is missing; write - for none");
    if (std::ranges::any_of(name, is_blank)) {
      throw InputError(
          fmt::format("{} is not a button; join buttons with +, as in RIGHT+A", quote(name)));
    }
    pad = pad.with(static_cast<sim::Button>(index_among(sim::button_names, name, "button")));
  }
  return pad;
}

std::string format_buttons(sim::Pad pad) {
  return std::string(sim::ValueText({.kind = sim::Field::Kind::buttons}, pad.bits, 1).view());
}

}  // namespace framelock::formats
