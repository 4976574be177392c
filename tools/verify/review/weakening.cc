#include "tools/verify/review/weakening.h"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <map>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/replay_text.h"
#include "tools/verify/review/implication.h"

namespace framelock::review {
using formats::Claim;
using formats::Clause;
using Expectation = Demands::Expectation;
namespace {

std::string on_line(const std::string& text, std::size_t line) {
  return fmt::format("{} (line {})", text, line);
}

// Finds what became of the old expectations of one column.
class ExpectationMatcher {
 public:
  std::list<const Expectation*> previous;  // those still to be matched
  // Today's expectations are kept by their moment.
  using Moments = std::multimap<std::uint64_t, const Expectation*>;
  Moments current;

  // Adds to `found`, by the old line. If the inputs were edited, an expect may have gone with them.
  void match(bool is_retimed, std::multimap<std::size_t, Weakening>& found) {
    const Moments all = current;
    const auto is_kept = [&](Test test) {
      if (is_retimed) pair_off(false, test);
    };
    pair_off(true, is_equivalent);
    is_kept([](auto& old, auto& now) { return is_equivalent(old, now) && is_as_late(old, now); });
    pair_off(true, is_as_strong);
    is_kept([](auto& old, auto& now) { return is_as_strong(old, now) && is_as_late(old, now); });
    // One clause may do the work of several.
    previous.remove_if([&](const Expectation* old) {
      const auto [first, last] = all.equal_range(old->moment);
      return std::any_of(first, last, [&](auto& now) { return is_as_strong(*old, *now.second); });
    });

    const auto report = [&](std::string_view how, const Pairs& pairs) {
      for (const auto& [old, now] : pairs)
        found.emplace(old->line, Weakening{fmt::format("expect {}", how), text(*old), text(*now)});
    };
    const Test is_looser = [](auto& old, auto& now) { return implies(old.clause, now.clause); };
    report("moved", pair_off(false, is_as_strong));
    report("loosened", pair_off(!is_retimed, is_looser));
    report("changed", pair_off(!is_retimed, [](auto&, auto&) { return true; }));
    for (const Expectation* old : previous)
      found.emplace(old->line, Weakening{"expect removed", text(*old)});
  }

 private:
  using Test = bool (*)(const Expectation& old, const Expectation& now);
  using Pairs = std::vector<std::pair<const Expectation*, const Expectation*>>;

  static std::string text(const Expectation& each) {
    return on_line(each.clause.text(), each.line);
  }

  static bool is_as_strong(const Expectation& old, const Expectation& now) {
    return implies(now.clause, old.clause);
  }

  static bool is_equivalent(const Expectation& old, const Expectation& now) {
    return is_as_strong(old, now) && implies(old.clause, now.clause);
  }

  // An `expect` that checked the replay's end must not now come before it.
  static bool is_as_late(const Expectation& old, const Expectation& now) {
    return !old.is_at_end || now.is_at_end || now.moment >= old.moment;
  }

  // Takes out each old one with the first new one that passes the test.
  Pairs pair_off(bool needs_same_moment, Test test) {
    // This bounds the time for a generated replay in which all of very many have changed.
    constexpr int most_tried = 1000;
    Pairs pairs;
    previous.remove_if([&](const Expectation* old) {
      auto [now, last] = needs_same_moment ? current.equal_range(old->moment)
                                           : std::pair(current.begin(), current.end());
      for (int tried = 0; now != last && tried < most_tried; ++now, ++tried) {
        if (!test(*old, *now->second)) continue;
        pairs.emplace_back(old, now->second);
        current.erase(now);
        return true;
      }
      return false;
    });
    return pairs;
  }
};

// A `never` is the stronger the more it forbids, and a `beatable` the more it asks for.
bool is_as_strong(const Claim& claim, const Claim& than) {
  const auto condition_of = [](const Claim& each) {
    return each.condition.value_or(formats::Condition::parse("status == won"));
  };
  if (claim.kind != than.kind) return false;
  return claim.kind == Claim::Kind::never ? implies(condition_of(than), condition_of(claim))
                                          : implies(condition_of(claim), condition_of(than));
}

bool is_upheld(const Claim& claim, const formats::CheckFile& by) {
  return std::ranges::any_of(by.claims, [&](auto& each) { return is_as_strong(each, claim); });
}

// Returns the game, level, tuning and players that a check's claims are about.
std::string scenario_text(const formats::ReplayHead& head) {
  std::string text;
  for (const auto* named : {&head.game, &head.level, &head.tuning}) {
    if (named->text.empty()) continue;
    text += resolve_path({}, named->text).lexically_normal().string() + ", ";
  }
  return text + counted(static_cast<std::size_t>(head.player_count), "player");
}

}  // namespace

Demands Demands::parse(std::istream& replay, const std::filesystem::path& path) {
  Demands demands;
  formats::InputSummary inputs;
  std::uint64_t moment = 0;
  const auto take = [&](const formats::Step& step) {
    inputs.add(step);
    if (const auto* hold = std::get_if<formats::Hold>(&step)) {
      moment += hold->frames;
      demands.frames += hold->frames;
    } else if (const auto* expect = std::get_if<formats::Expect>(&step)) {
      for (const formats::Clause& clause : expect->condition.clauses)
        demands.expectations.push_back({clause, expect->line, moment});
    }
    if (std::holds_alternative<formats::Wait>(step)) ++moment;
    if (std::holds_alternative<formats::ScreenLine>(step)) ++demands.screen_lines;
    if (std::holds_alternative<formats::TraceFromHere>(step)) demands.frames = 0;
  };
  demands.is_pinned = formats::parse_replay(replay, path, take).is_pinned;
  demands.inputs = inputs.digest();
  for (Expectation& each : demands.expectations) each.is_at_end = each.moment == moment;
  return demands;
}

Weakenings weakenings(const Demands& before, const Demands& now) {
  const bool is_retimed = before.inputs != now.inputs;
  std::map<std::string, ExpectationMatcher> by_subject;
  for (const Expectation& each : before.expectations)
    by_subject[subject_of(each.clause)].previous.push_back(&each);
  for (const Expectation& each : now.expectations)
    by_subject[subject_of(each.clause)].current.emplace(each.moment, &each);
  std::multimap<std::size_t, Weakening> by_line;
  for (auto& [subject, matcher] : by_subject) matcher.match(is_retimed, by_line);

  Weakenings found;
  if (before.is_pinned && !now.is_pinned) found.push_back({"pinned removed", "pinned"});
  for (auto& [line, weakening] : by_line) found.push_back(std::move(weakening));
  if (now.screen_lines < before.screen_lines) {
    found.push_back({"screen removed", counted(before.screen_lines, "screen line"),
                     counted(now.screen_lines, "screen line")});
  }
  if (is_retimed && now.frames < before.frames)
    found.push_back(shortened_replay(before.frames, now.frames));
  return found;
}

bool has_never(const formats::CheckFile& check) {
  return std::ranges::count(check.claims, Claim::Kind::never, &Claim::kind) > 0;
}

Weakenings weakenings(const formats::CheckFile& before, const formats::CheckFile& now,
                      std::uint64_t usual_budget) {
  Weakenings found;
  for (const Claim& old : before.claims) {
    if (is_upheld(old, now)) continue;
    const auto looser = std::ranges::find_if(now.claims, [&](const Claim& each) {
      return is_as_strong(old, each) && std::ranges::none_of(before.claims, [&](const Claim& kept) {
               return kept.text() == each.text();
             });
    });
    const bool is_removed = looser == now.claims.end();
    found.push_back({is_removed ? "claim removed" : "claim loosened", on_line(old.text(), old.line),
                     is_removed ? "" : on_line(looser->text(), looser->line)});
  }
  // A `beatable` is only the harder to pass for a lower budget.
  const std::uint64_t old_budget = before.budget.value_or(usual_budget);
  const std::uint64_t new_budget = now.budget.value_or(usual_budget);
  if (new_budget < old_budget && has_never(before)) {
    found.push_back({"budget lowered", counted(old_budget, "frame"), counted(new_budget, "frame")});
  }
  if (scenario_text(before.head) != scenario_text(now.head))
    found.push_back({"claims redirected", scenario_text(before.head), scenario_text(now.head)});
  return found;
}

Weakening removed_watch(const std::string& name) { return {"watch removed", name}; }

Weakening shortened_replay(std::int64_t frames_before, std::int64_t frames_now) {
  return {"replay shortened", counted(static_cast<std::size_t>(frames_before), "frame"),
          counted(static_cast<std::size_t>(frames_now), "frame")};
}

}  // namespace framelock::review
