#include "tools/verify/invariants.h"

#include "tools/base/error.h"

namespace framelock::verify {

Invariants::Invariants(const machines::Playhead& playhead) : playhead_(playhead) {
  const machines::Traits& traits = playhead.traits();
  for (const formats::GameRules::Rule& rule : traits.rules.always) {
    for (std::size_t seat = 0; seat < playhead.seats(); ++seat) {
      at_line(traits.file, rule.line, [&] {
        rules_.push_back(
            {bind_to_seat(rule.condition, playhead.columns(), traits.player_count, seat),
             rule.line});
      });
    }
  }
}

std::optional<FailedExpect> Invariants::check(const Rule& rule) const {
  std::optional<FailedExpect> failure = FailedExpect::check(rule.condition, rule.line, playhead_);
  if (failure) failure->game_file = playhead_.traits().file;
  return failure;
}

std::optional<FailedExpect> Invariants::broken() const {
  for (const Rule& rule : rules_) {
    if (auto failure = check(rule)) return failure;
  }
  return std::nullopt;
}

std::vector<FailedExpect> Invariants::take_broken() {
  std::vector<FailedExpect> failures;
  std::erase_if(rules_, [&](const Rule& rule) {
    auto failure = check(rule);
    if (failure) failures.push_back(*failure);
    return failure.has_value();
  });
  return failures;
}

}  // namespace framelock::verify
