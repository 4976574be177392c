#include "tools/cli/set_option.h"

#include <fmt/core.h>

#include <algorithm>

namespace framelock::cli {

Option SetOption::option() {
  return {"--set", "MODEL.KEY=VALUE", &texts_, "Try a value without editing a file; repeatable"};
}

std::vector<formats::Override> SetOption::overrides() const {
  std::vector<formats::Override> parsed(texts_.size());
  std::ranges::transform(texts_, parsed.begin(), formats::Override::parse);
  return parsed;
}

void SetOption::warn_if_unused(std::span<const std::uint32_t> model_indices) const {
  for (const auto& [target, raw] : overrides()) {
    if (std::ranges::count(model_indices, target.model_index) > 0) continue;
    fmt::print(stderr, "warning: --set {0}.{1} did nothing, because the {0} model is not in use\n",
               target.model().name, target.key().name);
  }
}

}  // namespace framelock::cli
