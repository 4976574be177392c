#include "tools/cli/set_option.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/text.h"
#include "tools/verify/report/terminal.h"

namespace framelock::cli {

Option SetOption::option() {
  return {"--set", "MODEL.KEY=VALUE", &texts_,
          "Try a value without editing a file; game.KEY is a key of your own game. Repeatable"};
}

machines::Loader& SetOption::loader() {
  if (!loader_) {
    std::vector<formats::Override> parsed(texts_.size());
    std::ranges::transform(texts_, parsed.begin(), formats::Override::parse);
    loader_ = std::make_unique<machines::Loader>(parsed);
  }
  return *loader_;
}

void SetOption::check_all_were_used() { warn_of(loader().unused_overrides()); }

void SetOption::warn_of(formats::Overrides unused) {
  for (const auto& [target, value] : unused) {
    const std::string idle = target.owner == formats::own_game ? "no game file is"
                             : target.owner == formats::cable
                                 ? "no ROM with several players is"
                                 : fmt::format("the {} model is not", target.owner);
    report::print_warning(fmt::format("--set {}.{} did nothing, because {} in use", target.owner,
                                      printable(target.name), idle));
  }
}

}  // namespace framelock::cli
