#include "tools/formats/tuning.h"

#include <fmt/core.h>

#include <vector>

namespace framelock::formats {
namespace {

sim::Tuning modern_tuning() {
  const std::vector changes{Override::parse("momentum.coyote_frames=6"),
                            Override::parse("momentum.jump_buffer_frames=6"),
                            Override::parse("momentum.corner_correction=4"),
                            Override::parse("momentum.max_fall_speed=300")};
  return with_overrides(sim::Tuning::defaults(find_model("momentum")), changes);
}

}  // namespace

std::string format_tuning(const sim::Tuning& tuning) {
  std::string text =
      fmt::format("version = {}\nmodel = \"{}\"\n", tuning_version, tuning.model().name);
  for (std::size_t i = 0; const sim::Key& key : tuning.model().keys) {
    const std::string line =
        fmt::format("{} = {}", key.name, TuningKey::of(key).format(tuning.effective(i)));
    text += tuning[i++] == sim::Key::unset
                ? fmt::format("# {} (follows {} until it is set)\n", line, key.follows)
                : fmt::format("{}  # {}\n", line, key.unit.name);
  }
  return text;
}

std::span<const NamedTuning> built_in_tunings() {
  static const std::vector<NamedTuning> tunings = [] {
    std::vector<NamedTuning> all;
    for (std::uint32_t i = 0; const sim::Model& model : sim::models()) {
      all.push_back({std::string(model.name), {}, sim::Tuning::defaults(i++)});
    }
    all.push_back({"modern", {}, modern_tuning()});
    all.push_back({"platformer", {}, sim::Tuning::defaults(sim::Tuning::platformer_index)});
    return all;
  }();
  return tunings;
}

}  // namespace framelock::formats
