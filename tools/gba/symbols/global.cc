#include "tools/gba/symbols/global.h"

#include <fmt/core.h>

namespace framelock::symbols {
namespace {

std::string how_to_keep_in_memory(const Global& global) {
  if (global.is_rust) return "use read_volatile and write_volatile on it";
  if (global.name.empty()) return "declare it `volatile`, and build with -g";
  return fmt::format("declare {} `volatile`",
                     global.is_behind_pointer ? "that member" : global.name);
}

}  // namespace

std::string Global::why_stale() const {
  return fmt::format(
      "{} cannot be trusted: no call in the game's loop can see it, so the compiler may keep it in "
      "a register and leave its memory out of date; {}",
      path, how_to_keep_in_memory(*this));
}

std::string Global::why_writes_are_lost() const {
  return fmt::format("the game's loop keeps {} in a register, and would not see a write; {}", path,
                     how_to_keep_in_memory(*this));
}

}  // namespace framelock::symbols
