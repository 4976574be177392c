#include "tools/harness/causes.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/formats/text.h"

namespace framelock::harness {
namespace {

bool is_complete(const formats::Provenance& source) {
  return !source.model.empty() && !source.level.empty() && !source.inputs.empty();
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
      causes.push_back(formats::printable(fmt::format("{} changed from {} to {}", what, from, to)));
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
  if (is_known_to_differ(before.level, now.level)) causes.emplace_back("the level changed");
  note_change("the start", before.start, now.start);
  if (is_known_to_differ(before.inputs, now.inputs)) causes.emplace_back("the inputs changed");

  if (causes.empty()) {
    causes.emplace_back(is_complete(before) && is_complete(now)
                            ? "the code: nothing that the run depends on has changed"
                            : "unknown: no # lines record what the trace was made from");
  }
  return causes;
}

}  // namespace framelock::harness
