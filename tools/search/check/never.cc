#include "tools/search/check/never.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/base/file.h"
#include "tools/base/parallel.h"
#include "tools/base/text.h"
#include "tools/formats/replay_text.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/search/fuzz/describe.h"
#include "tools/search/same_game.h"
#include "tools/search/shrink.h"

namespace framelock::search {
namespace {

// Plays only the inputs of a replay and of its set-ups, ignoring its tuning, keys and `set` lines.
// It calls `goes_on` after each frame with the inputs so far. A broken replay is played as far as
// it goes, since its own test says what is wrong.
void play_inputs(const std::filesystem::path& replay, machines::Playhead& playhead,
                 const std::function<bool(const Inputs&)>& goes_on) try {
  Inputs inputs;
  bool is_wanted = true;
  const auto after_frame = [&] {
    append(inputs, playhead.pads(), 1);
    return is_wanted = is_wanted && goes_on(inputs);
  };
  for_each_input(playhead.game(), machines::load_replay(replay), [&](const formats::Step& step) {
    if (!is_wanted) return;
    if (const auto* hold = std::get_if<formats::Hold>(&step)) {
      playhead.play(*hold, after_frame);
    } else if (std::holds_alternative<formats::Wait>(step)) {
      playhead.perform(step, replay, [&](const formats::Hold&) { after_frame(); });
    }
  });
} catch (const InputError&) {
  return;
} catch (const machines::Fault&) {
  return;
}

ClaimSearch broken_by(const machines::Game& game, const Finding& finding, std::uint64_t frames) {
  verify::ClaimResult claim_result{.finding = describe(finding.violation),
                                   .frames_searched = frames};
  for (const formats::Hold& hold : finding.inputs) {
    claim_result.inputs.push_back(formats::format_hold(hold, game.traits().player_count));
  }
  return {claim_result, finding.inputs, finding.violation.culprit};
}

}  // namespace

NeverChecker::NeverChecker(const CheckContext& context) : context_(context) {
  for (const formats::Claim& claim : context.file.claims) {
    if (claim.kind != formats::Claim::Kind::never) continue;
    nevers_.push_back(claim.condition.value());
    coverage_.emplace_back(context.start, nevers_.back());
  }
  counterexamples_.resize(nevers_.size());
  if (nevers_.empty()) return;
  for_each_index(context.replays.size(), StateBudget(context.budget, context.game).jobs,
                 [&](std::size_t replay) { try_nevers_on(replay); });
}

void NeverChecker::try_nevers_on(std::size_t replay) {
  machines::Playhead playhead(context_.game);
  std::map<std::size_t, formats::BoundCondition> unbroken;
  for (std::size_t i = 0; i < nevers_.size(); ++i) unbroken[i] = playhead.bind(nevers_[i]);
  play_inputs(context_.replays[replay], playhead, [&](const Inputs& inputs) {
    std::erase_if(unbroken, [&](const auto& never) {
      coverage_[never.first].note(playhead);
      if (!playhead.holds(never.second)) return false;
      const std::lock_guard lock(mutex_);
      Counterexample& first = counterexamples_[never.first];
      if (replay < first.replay) first = {replay, inputs};
      return true;
    });
    return !unbroken.empty();
  });
}

ClaimSearch NeverChecker::broken_by_replay(const formats::Condition& never,
                                           const Counterexample& found) const {
  const auto violation_in = [&](const Inputs& inputs) {
    machines::Playhead playhead(context_.game);
    return inspect(playhead, inputs, {&never, 1});
  };
  const EventFinder breaks = [&](const Inputs& inputs) {
    const auto violation = violation_in(inputs);
    const bool is_same = violation && violation->kind == Violation::Kind::never;
    return is_same ? std::optional(violation->frame) : std::nullopt;
  };
  const Inputs inputs = shrink(found.inputs, breaks, shrinking_frames(context_.game->traits()));
  const Violation unrepeated{Violation::Kind::never, printable(never.text()) + " came true",
                             count_frames(inputs)};
  ClaimSearch outcome =
      broken_by(*context_.game, {violation_in(inputs).value_or(unrepeated), inputs}, 0);
  outcome.claim_result.finding +=
      fmt::format("; the inputs are shrunk from {}, which breaks it on frame {}",
                  printable_path(context_.replays[found.replay]), count_frames(found.inputs));
  return outcome;
}

// A search that heads for the condition finds a shortcut, and random play finds what lies off
// every route, such as a second death.
ClaimSearch NeverChecker::check(std::size_t index) {
  const formats::Condition& never = nevers_[index];
  if (!counterexamples_[index].inputs.empty())
    return broken_by_replay(never, counterexamples_[index]);
  ColumnCoverage& coverage = coverage_[index];
  const std::uint64_t allowed = context_.frames_allowed(usual_never_frames);
  const std::vector nevers{never};
  std::uint64_t frames = 0;
  std::optional<Finding> finding;
  if (machines::Playhead start(context_.game); can_steer(start.columns())) {
    // A slow game's few frames take that search only a few steps, and random play much further.
    const std::uint64_t share = start.traits().is_slow() ? allowed / 2 : allowed / 8 * 7;
    const Solution solution = context_.search(never, share, usual_never_frames);
    frames = solution.effort.frames_simulated;
    const Inputs& furthest = solution.best.inputs;
    if (const auto violation = inspect(start, furthest, nevers, [&] { coverage.note(start); }))
      finding = {*violation, first_frames(furthest, violation->frame)};
  }
  if (!finding) {
    const std::uint64_t rest = std::max(allowed - std::min(frames, allowed), allowed / 16 + 1);
    FuzzResult result =
        fuzz(context_.game, {context_.file.seed, rest, nevers, context_.budget}, {&coverage, 1});
    frames += result.frames;
    finding = std::move(result.finding);
  }
  if (finding) return broken_by(*context_.game, *finding, frames);
  const std::string in_replays =
      context_.replays.empty() ? "" : ", and in " + counted(context_.replays.size(), "replay");
  return {{.holds = true,
           .finding = fmt::format("it held through {} of search from seed {}{}",
                                  counted(frames, "frame"), context_.file.seed, in_replays),
           .frames_searched = frames}};
}

}  // namespace framelock::search
