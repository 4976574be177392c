#include "tools/workbench/script.h"

#include <utility>

#include "sim/tick.h"

namespace framelock::workbench {

Script::Script(formats::Replay loaded) : replay(std::move(loaded)) {
  replay.for_each_step([&](const formats::Step& step) {
    if (!std::holds_alternative<formats::RecordedHash>(step)) steps.push_back(step);
  });
  while (!steps.empty() && std::holds_alternative<formats::Hold>(steps.back())) steps.pop_back();
}

std::optional<harness::FailedExpect> first_failure(std::span<const formats::Step> steps,
                                                   const sim::Rules& rules, int player_count) {
  const std::int32_t scale = rules.tuning.model().scale;
  sim::World world = sim::start_world(rules, player_count);
  for (const formats::Step& step : steps) {
    if (const auto* hold = std::get_if<formats::Hold>(&step)) {
      for (std::uint32_t i = 0; i < hold->frames; ++i) sim::tick(world, rules, hold->pads);
    } else if (const auto& expect = std::get<formats::Expect>(step);
               !expect.condition.holds(world, scale)) {
      return {{expect, world.frame, expect.condition.actual(world, scale)}};
    }
  }
  return std::nullopt;
}

}  // namespace framelock::workbench
