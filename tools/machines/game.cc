#include "tools/machines/game.h"

namespace framelock::machines {

formats::Provenance Game::provenance() const {
  formats::Provenance provenance{.model = std::string(traits_.owner)};
  for (const formats::TuningKey& key : keys()) provenance.values.emplace_back(key.name, key.value);
  if (traits_.level) provenance.level = formats::digest_of(*traits_.level);
  if (setup_) {
    formats::InputSummary inputs;
    for (const formats::Step& step : setup_->steps) inputs.add(step);
    provenance.setup = formats::format_digest(inputs.digest());
  }
  return provenance;
}

}  // namespace framelock::machines
