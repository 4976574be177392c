#include "tools/machines/status_column.h"

#include "tools/base/error.h"
#include "tools/machines/playhead.h"

namespace framelock::machines {
namespace {

formats::Columns with_status(const formats::Columns& own, const Traits& traits) {
  const formats::GameRules& rules = traits.rules;
  return at_line(traits.file, (rules.won ? rules.won : rules.dead).value().line, [&] {
    if (own.status) throw InputError("the game has a status column of its own; drop [status]");
    const auto raw = [](sim::Status status) { return static_cast<std::int64_t>(status); };
    return own.with({.name = "status",
                     .kind = formats::Column::Kind::choice,
                     .choices = {{raw(sim::Status::playing), "playing"},
                                 {raw(sim::Status::won), "won"},
                                 {raw(sim::Status::dead), "dead"}}});
  });
}

}  // namespace

StatusColumn::StatusColumn(const formats::Columns& own, const Traits& traits)
    : columns_(with_status(own, traits)), tests_(static_cast<std::size_t>(traits.player_count)) {
  const auto add = [&](sim::Status status, const formats::GameRules::Rule& rule) {
    // The machine's own columns lack `status`, which must not depend on itself.
    formats::bind(rule.condition, own, traits.player_count);
    for (std::size_t seat = 0; seat < tests_.size(); ++seat) {
      tests_[seat].push_back(
          {status, bind_to_seat(rule.condition, columns_, traits.player_count, seat)});
    }
  };
  // A player who is dead has not won.
  if (const auto& rule = traits.rules.dead)
    at_line(traits.file, rule->line, [&] { add(sim::Status::dead, *rule); });
  if (const auto& rule = traits.rules.won)
    at_line(traits.file, rule->line, [&] { add(sim::Status::won, *rule); });
}

sim::Status StatusColumn::of(std::size_t seat, const Playhead& playhead) const {
  for (const Test& test : tests_[seat]) {
    if (playhead.holds(test.condition)) return test.status;
  }
  return sim::Status::playing;
}

}  // namespace framelock::machines
