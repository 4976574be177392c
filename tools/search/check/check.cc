#include "tools/search/check/check.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "tools/base/file.h"
#include "tools/base/parallel.h"
#include "tools/base/text.h"
#include "tools/formats/check.h"
#include "tools/formats/kinds.h"
#include "tools/formats/replay_text.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/search/fuzz/describe.h"
#include "tools/search/reuse/describe.h"
#include "tools/search/same_game.h"
#include "tools/search/shrink.h"
#include "tools/search/solve/describe.h"

namespace framelock::search {
namespace fs = std::filesystem;
using formats::Claim;
using verify::ClaimResult;
namespace {

// A search for a route ends when it finds one, so it gets more frames than a search for a `never`.
// A slow game's frames are divided by their cost, but only so far that it can still find something.
constexpr std::uint64_t usual_beatable_frames = 50'000'000;
constexpr std::uint64_t usual_never_frames = 5'000'000;
constexpr std::uint32_t largest_discount = 250;
// With the program itself, a check stays within 256 MB.
constexpr std::size_t check_memory_bytes = std::size_t{224} << 20;

std::uint64_t discounted(std::uint64_t frames, const machines::Traits& game) {
  return frames / std::min(game.frame_cost, largest_discount);
}

std::vector<fs::path> replays_for(const formats::Replay& check, std::span<const fs::path> suite) {
  std::vector<fs::path> candidates = replays_beside(check.path);
  candidates.insert(candidates.end(), suite.begin(), suite.end());
  return replays_playing(check.scenario, candidates);
}

// Plays only a replay's inputs, ignoring its tuning, keys and `set` lines. It calls `goes_on` after
// each frame with the inputs so far. A broken replay is played as far as it goes, since its own
// test says what is wrong.
void play_inputs(const fs::path& replay, machines::Playhead& playhead,
                 const std::function<bool(const Inputs&)>& goes_on) {
  Inputs inputs;
  bool is_wanted = true;
  const auto after_frame = [&] {
    append(inputs, playhead.pads(), 1);
    return is_wanted = is_wanted && goes_on(inputs);
  };
  try {
    machines::load_replay(replay).for_each_step([&](const formats::Step& step) {
      if (!is_wanted) return;
      if (const auto* hold = std::get_if<formats::Hold>(&step)) {
        formats::Hold seated{hold->frames};
        std::copy_n(hold->pads.begin(), playhead.seats(), seated.pads.begin());
        playhead.play(seated, after_frame);
      } else if (std::holds_alternative<formats::Wait>(step)) {
        playhead.perform(step, replay, [&](const formats::Hold&) { after_frame(); });
      }
    });
  } catch (const InputError&) {
    return;
  } catch (const machines::Fault&) {
    return;
  }
}

// Holds a claim's result, and the inputs that show it.
struct ClaimSearch {
  ClaimResult claim_result;
  Inputs inputs = {};
  std::optional<formats::Clause> culprit = {};
  std::optional<verify::Playthrough> playthrough = {};  // of the inputs, if they have had one
};

// Holds the first replay that makes a `never` true, and its inputs up to that frame.
struct Counterexample {
  std::size_t replay = SIZE_MAX;
  Inputs inputs = {};
};

class ClaimChecker {
 public:
  ClaimChecker(const machines::GamePointer& game, machines::Playhead& start,
               const formats::CheckFile& check, int jobs, std::vector<fs::path> replays)
      : game_(game),
        start_(start),
        check_(check),
        // No option could give a check more, so a huge state is given what it needs.
        budget_{std::max(check_memory_bytes, 2 * StateBudget::least_bytes(state_bytes_of(start))),
                jobs},
        replays_(std::move(replays)) {
    for (const Claim& claim : check.claims) {
      if (claim.kind != Claim::Kind::never) continue;
      nevers_.push_back(claim.condition.value());
      coverage_.emplace_back(start, nevers_.back());
    }
    counterexamples_.resize(nevers_.size());
    if (nevers_.empty()) return;
    for_each_index(replays_.size(), StateBudget(budget_, game).jobs,
                   [&](std::size_t replay) { try_nevers_on(replay); });
  }

  // The claims must come in their order.
  ClaimSearch check_claim(const Claim& claim) {
    ClaimSearch outcome = claim.kind == Claim::Kind::never ? check_never(nevers_checked_++)
                                                           : check_beatable(claim.condition);
    outcome.claim_result.line = claim.line;
    outcome.claim_result.claim = printable(claim.text());
    return outcome;
  }

 private:
  void try_nevers_on(std::size_t replay) {
    machines::Playhead playhead(game_);
    std::map<std::size_t, formats::BoundCondition> unbroken;
    for (std::size_t i = 0; i < nevers_.size(); ++i) unbroken[i] = playhead.bind(nevers_[i]);
    play_inputs(replays_[replay], playhead, [&](const Inputs& inputs) {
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

  ClaimSearch broken_by_replay(const formats::Condition& never, const Counterexample& found) const {
    const auto violation_in = [&](const Inputs& inputs) {
      machines::Playhead playhead(game_);
      return inspect(playhead, inputs, {&never, 1});
    };
    const EventFinder breaks = [&](const Inputs& inputs) {
      const auto violation = violation_in(inputs);
      const bool is_same = violation && violation->kind == Violation::Kind::never;
      return is_same ? std::optional(violation->frame) : std::nullopt;
    };
    const Inputs inputs = shrink(found.inputs, breaks, shrinking_frames(game_->traits()));
    const Violation unrepeated{Violation::Kind::never, printable(never.text()) + " came true",
                               count_frames(inputs)};
    ClaimSearch outcome = broken({violation_in(inputs).value_or(unrepeated), inputs}, 0);
    outcome.claim_result.finding +=
        fmt::format("; the inputs are shrunk from {}, which breaks it on frame {}",
                    printable_path(replays_[found.replay]), count_frames(found.inputs));
    return outcome;
  }

  std::uint64_t frames_allowed(std::uint64_t usual) const {
    return check_.budget.value_or(discounted(usual, game_->traits()));
  }

  Solution search(const std::optional<formats::Condition>& goal, std::uint64_t frames,
                  std::uint64_t tidying_frames) const {
    return solve(game_,
                 {.budget = budget_,
                  .goal = goal,
                  .keep_going = [=](auto& so_far) { return so_far.frames_simulated < frames; },
                  .tidying_frames = tidying_frames});
  }

  ClaimSearch check_beatable(const std::optional<formats::Condition>& goal) const {
    const machines::Traits& traits = game_->traits();
    if (!goal && traits.obeys_level && !has_goal(traits.level.value())) {
      return {{.finding = "the level has no goal"}};
    }
    const std::uint64_t allowed = frames_allowed(usual_beatable_frames);
    // In a fast game, a search afresh is often quicker than a long retiming.
    const std::uint64_t for_retiming = traits.is_slow() ? allowed : allowed / 4;
    const std::optional<Reuse> reuse =
        reuse_any(game_, start_, replays_, {goal, budget_, for_retiming});
    if (!reuse) return search_for_route(goal, allowed);
    const Trial& trial = reuse->trial;
    if (trial.has_won()) {
      return {.claim_result = {.holds = true,
                               .finding = describe(*reuse),
                               .frames_searched = reuse->frames_played},
              .inputs = trial.inputs,
              .playthrough = trial.playthrough};
    }
    ClaimSearch outcome =
        can_steer(start_.columns())
            ? search_for_route(goal, allowed)
            : ClaimSearch{{.finding = "a search for a route needs the columns x and y"},
                          trial.inputs};
    outcome.claim_result.frames_searched += reuse->frames_played;
    if (!outcome.claim_result.holds) outcome.claim_result.finding += "; " + describe(*reuse);
    return outcome;
  }

  ClaimSearch search_for_route(const std::optional<formats::Condition>& goal,
                               std::uint64_t frames) const {
    const Solution solution = search(goal, frames, 0);
    ClaimResult claim_result{.holds = solution.result == Solution::Result::won,
                             .frames_searched = solution.effort.frames_simulated};
    claim_result.finding =
        claim_result.holds
            ? fmt::format("a route of {} was found",
                          counted(count_frames(solution.best.inputs), "frame"))
            : fmt::format("{}; {}", why_unbeaten(solution), describe_reach(solution, game_));
    return {claim_result, solution.best.inputs};
  }

  static std::string why_unbeaten(const Solution& solution) {
    const bool was_cut_short = solution.result == Solution::Result::stopped ||
                               solution.result == Solution::Result::out_of_memory;
    if (!was_cut_short) return std::string(why_no_route(solution.result));
    return fmt::format("no route was found in {} of search, though one may exist",
                       counted(solution.effort.frames_simulated, "frame"));
  }

  // A search that heads for the condition finds a shortcut, and random play finds what lies off
  // every route, such as a second death.
  ClaimSearch check_never(std::size_t index) {
    const formats::Condition& never = nevers_[index];
    if (!counterexamples_[index].inputs.empty())
      return broken_by_replay(never, counterexamples_[index]);
    ColumnCoverage& coverage = coverage_[index];
    const std::uint64_t allowed = frames_allowed(usual_never_frames);
    const std::vector nevers{never};
    std::uint64_t frames = 0;
    std::optional<Finding> finding;
    if (machines::Playhead start(game_); can_steer(start.columns())) {
      // A slow game's few frames take that search only a few steps, and random play much further.
      const std::uint64_t share = start.traits().is_slow() ? allowed / 2 : allowed / 8 * 7;
      const Solution solution = search(never, share, usual_never_frames);
      frames = solution.effort.frames_simulated;
      const Inputs& furthest = solution.best.inputs;
      if (const auto violation = inspect(start, furthest, nevers, [&] { coverage.note(start); }))
        finding = {*violation, first_frames(furthest, violation->frame)};
    }
    if (!finding) {
      const std::uint64_t rest = std::max(allowed - std::min(frames, allowed), allowed / 16 + 1);
      FuzzResult result = fuzz(game_, {check_.seed, rest, nevers, budget_}, {&coverage, 1});
      frames += result.frames;
      finding = std::move(result.finding);
    }
    if (finding) return broken(*finding, frames);
    const std::string in_replays =
        replays_.empty() ? "" : ", and in " + counted(replays_.size(), "replay");
    return {{.holds = true,
             .finding = fmt::format("it held through {} of search from seed {}{}",
                                    counted(frames, "frame"), check_.seed, in_replays),
             .frames_searched = frames}};
  }

  ClaimSearch broken(const Finding& finding, std::uint64_t frames) const {
    ClaimResult claim_result{.finding = describe(finding.violation), .frames_searched = frames};
    for (const formats::Hold& hold : finding.inputs) {
      claim_result.inputs.push_back(formats::format_hold(hold, game_->traits().player_count));
    }
    return {claim_result, finding.inputs, finding.violation.culprit};
  }

  const machines::GamePointer& game_;
  machines::Playhead& start_;
  const formats::CheckFile& check_;
  Budget budget_;
  std::vector<fs::path> replays_;
  std::vector<formats::Condition> nevers_;
  std::vector<ColumnCoverage> coverage_;  // one for each `never`
  std::vector<Counterexample> counterexamples_;
  std::mutex mutex_;  // guards the counterexamples
  std::size_t nevers_checked_ = 0;
};

// Plays the inputs as a replay. If they break a `never`, it ends in an `expect` that fails.
void show(const ClaimSearch& outcome, machines::Playable playable, verify::RowObserver* observer,
          verify::Verdict& verdict) {
  std::vector<formats::Step> steps(outcome.inputs.begin(), outcome.inputs.end());
  if (outcome.culprit)
    steps.emplace_back(formats::Expect{{{outcome.culprit->opposite()}}, outcome.claim_result.line});
  // The observer may keep the playable, to play it again.
  playable.replay.for_each_step = [steps](const formats::StepSink& sink) {
    formats::source_of(steps)(sink);
  };
  verify::compare_with({}, playable, observer, verdict);
}

void run_check(machines::Loader& loader, verify::RowObserver* observer, int jobs,
               std::span<const fs::path> suite_replays, verify::Verdict& verdict) {
  const fs::path& path = verdict.path;
  std::ifstream text = open_file(path);
  const formats::CheckFile check = formats::parse_check(text, path);
  const machines::Playable playable =
      loader.load({.path = path,
                   .scenario = machines::scenario_of(check.head, path, loader.overrides()),
                   .game_line = check.head.game.line});
  at_line(path, check.head.game.line,
          [&] { check_can_search(playable.game->traits(), "a check"); });
  machines::Playhead start(playable.game);
  for (const Claim& claim : check.claims) {
    if (claim.condition) at_line(path, claim.line, [&] { start.bind(*claim.condition); });
  }

  ClaimChecker checker(playable.game, start, check, jobs,
                       replays_for(playable.replay, suite_replays));
  std::vector<ClaimSearch> outcomes;
  for (const Claim& claim : check.claims) {
    outcomes.push_back(at_line(path, claim.line, [&] { return checker.check_claim(claim); }));
    verdict.claim_results.push_back(outcomes.back().claim_result);
  }
  const auto most_telling = std::ranges::min_element(outcomes, {}, [](const ClaimSearch& each) {
    return std::tuple(each.inputs.empty(), each.claim_result.holds, !each.culprit);
  });
  if (most_telling->playthrough && observer == nullptr) {
    verdict.playthrough = *most_telling->playthrough;
  } else if (!most_telling->inputs.empty()) {
    show(*most_telling, playable, observer, verdict);
  }
}

}  // namespace

std::uint64_t usual_never_budget(const machines::Traits& game) {
  return discounted(usual_never_frames, game);
}

verify::Verdict verify_test(const fs::path& path, machines::Loader& loader,
                            verify::RowObserver* observer, int jobs,
                            std::span<const fs::path> suite_replays) {
  if (!formats::check_files.has(path)) return verify::verify_replay(path, loader, observer);
  return verify::Verdict::of(path, [&](verify::Verdict& verdict) {
    verdict.needs_golden = false;
    try {
      run_check(loader, observer, jobs, suite_replays, verdict);
    } catch (const machines::Fault& fault) {
      verdict.playthrough.fault = fault;
    }
  });
}

}  // namespace framelock::search
