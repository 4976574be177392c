#include "tools/search/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/verify/play.h"

namespace framelock::search {

Script::Script(machines::Playable loaded) : Playable(std::move(loaded)) {
  std::size_t needed = 0;
  bool has_expect = false;
  replay.for_each_step([&](const formats::Step& step) {
    if (std::holds_alternative<formats::RecordedHash>(step)) return;
    steps.push_back(step);
    const bool is_expect = std::holds_alternative<formats::Expect>(step);
    if (is_expect || std::holds_alternative<formats::Wait>(step)) needed = steps.size();
    has_expect = has_expect || is_expect;
  });
  const formats::StepSource source = formats::source_of(steps);
  if (replay.inputs.names_columns())
    machines::Playhead(game, source).check_lines(source, replay.path);
  steps.resize(has_expect ? needed : 0);
}

std::optional<ScriptFailure> Script::first_failure(const machines::GamePointer& played,
                                                   std::span<const formats::Step> edited) const {
  try {
    machines::Playhead playhead(played, formats::source_of(edited));
    for (const formats::Step& step : edited) {
      const auto* expect = std::get_if<formats::Expect>(&step);
      if (expect == nullptr) {
        playhead.perform(step, replay.path);
      } else if (const auto failure = verify::FailedExpect::check(*expect, playhead)) {
        return {{failure->line, "expect " + failure->condition, "expect " + failure->text()}};
      }
    }
    playhead.finish();
    return std::nullopt;
  } catch (const machines::Fault& fault) {
    return {{fault.line, fmt::format("where {}", fault.what()), fault.text()}};
  }
}

}  // namespace framelock::search
