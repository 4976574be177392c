#include "tools/search/invariants.h"

#include "tools/base/error.h"

namespace framelock::search {

Invariants::Invariants(const machines::Playhead& playhead) : playhead_(playhead) {
  const machines::Traits& traits = playhead.traits();
  for (const formats::GameRules::Rule& rule : traits.rules.always) {
    for (std::size_t seat = 0; seat < playhead.seats(); ++seat) {
      at_line(traits.file, rule.line, [&] {
        rules_.emplace_back(
            bind_to_seat(rule.condition, playhead.columns(), traits.player_count, seat), rule.line);
      });
    }
  }
}

std::optional<verify::FailedExpect> Invariants::broken() const {
  for (const auto& [condition, line] : rules_) {
    if (auto failure = verify::FailedExpect::check(condition, line, playhead_)) {
      failure->game_file = playhead_.traits().file;
      return failure;
    }
  }
  return std::nullopt;
}

}  // namespace framelock::search
