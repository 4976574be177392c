#include "tools/workbench/budget.h"

#include <fmt/core.h>

#include "tools/formats/error.h"

namespace framelock::workbench {

void check_can_search(const machines::Traits& traits, std::string_view command) {
  if (traits.is_stepwise) return;
  throw formats::InputError(
      traits.file, fmt::format("{} tries a great many inputs from saved states, and a program's "
                               "state cannot be saved; it needs a core or a ROM",
                               command));
}

}  // namespace framelock::workbench
