#include "tools/verify/causes.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/text.h"
#include "tools/formats/key.h"

namespace framelock::verify {
namespace {

bool is_complete(const formats::Provenance& source) {
  return !source.model.empty() && !source.inputs.empty() &&
         (!source.level.empty() || source.model == formats::own_game);
}

bool is_known_to_differ(const std::string& before, const std::string& now) {
  return !before.empty() && !now.empty() && before != now;
}

}  // namespace

std::vector<std::string> find_causes(const formats::Provenance& before,
                                     const formats::Provenance& now) {
  std::vector<std::string> causes;
  const auto note_change = [&](std::string_view what, const std::string& from,
                               const std::string& to) {
    if (is_known_to_differ(from, to)) {
      causes.push_back(printable(fmt::format("{} changed from {} to {}", what, from, to)));
    }
  };

  note_change("the model", before.model, now.model);
  if (before.model == now.model) {
    for (const auto& [key, value] : now.values) {
      const auto old =
          std::ranges::find(before.values, key, &std::pair<std::string, std::string>::first);
      if (old != before.values.end()) note_change(key, old->second, value);
    }
  }
  // A user's game need have no level or set-up, so gaining or losing one is a change too.
  const bool are_complete = is_complete(before) && is_complete(now);
  const auto differs = [&](const std::string& from, const std::string& to) {
    return are_complete ? from != to : is_known_to_differ(from, to);
  };
  if (differs(before.level, now.level)) causes.emplace_back("the level changed");
  note_change("the start", before.start, now.start);
  if (differs(before.setup, now.setup)) causes.emplace_back("the set-up changed");
  if (is_known_to_differ(before.inputs, now.inputs)) causes.emplace_back("the inputs changed");
  const bool was_edited = !causes.empty();
  // The code may have changed long ago, as a rebuild that moves no row renews no golden.
  if (is_known_to_differ(before.code, now.code)) {
    causes.emplace_back(causes.empty() ? "the code changed"
                                       : "perhaps the code, which also changed");
  }
  // The same goes for the emulator.
  if (is_known_to_differ(before.emulator, now.emulator)) {
    causes.push_back(printable(fmt::format("{}the emulator changed from mGBA {} to mGBA {}",
                                           causes.empty() ? "" : "perhaps that ", before.emulator,
                                           now.emulator)));
  } else if (are_complete && before.emulator.empty() && !now.emulator.empty() && !was_edited) {
    causes.push_back(printable(
        fmt::format("perhaps the emulator, which is now mGBA {}: the golden is from an older "
                    "framelock, which ran the system's own (0.10.1 on Debian 12)",
                    now.emulator)));
  }
  if (!causes.empty()) return causes;

  if (!are_complete) return {"unknown: no # lines record what the trace was made from"};
  if (before.code.empty() || now.code.empty()) {
    return {"the code: nothing that the run depends on has changed"};
  }
  return {"code or data that the game file does not name, or else a clock or a random number"};
}

}  // namespace framelock::verify
