#include "tools/workbench/check/check.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/formats/check.h"
#include "tools/formats/kinds.h"
#include "tools/formats/load_replay.h"
#include "tools/formats/replay_text.h"
#include "tools/formats/text.h"
#include "tools/workbench/fuzz/describe.h"
#include "tools/workbench/solve/describe.h"

namespace framelock::workbench {
using formats::Claim;
using harness::Ruling;
namespace {

// A search for a route ends when it has one, so it can be given more than one that should find
// nothing. A slow game has as many fewer as its frames cost, down to what can still find something.
constexpr std::uint64_t usual_beatable_frames = 50'000'000;
constexpr std::uint64_t usual_never_frames = 5'000'000;
constexpr std::uint32_t largest_discount = 250;
constexpr std::size_t check_memory_bytes = std::size_t{256} << 20;

// A ruling, and what there is to watch of it.
struct Hearing {
  Ruling ruling;
  Inputs inputs = {};
  std::optional<formats::Clause> culprit = {};
};

class Judge {
 public:
  Judge(const machines::GamePointer& game, const formats::CheckFile& check, int jobs)
      : game_(game), check_(check), budget_{check_memory_bytes, jobs} {}

  Hearing hear(const Claim& claim) const {
    Hearing hearing = claim.kind == Claim::Kind::never ? hear_never(claim.condition.value())
                                                       : hear_beatable(claim.condition);
    hearing.ruling.line = claim.line;
    hearing.ruling.claim = formats::printable(claim.text());
    return hearing;
  }

 private:
  std::uint64_t frames_allowed(std::uint64_t usual) const {
    return check_.budget.value_or(usual / std::min(game_->traits().frame_cost, largest_discount));
  }

  Solution search(const std::optional<formats::Condition>& goal, std::uint64_t frames,
                  std::uint64_t tidying_frames) const {
    return solve(game_,
                 {.budget = budget_,
                  .goal = goal,
                  .keep_going = [=](auto& so_far) { return so_far.frames_simulated < frames; },
                  .tidying_frames = tidying_frames});
  }

  Hearing hear_beatable(const std::optional<formats::Condition>& goal) const {
    const machines::Traits& traits = game_->traits();
    if (!goal && traits.obeys_level && !has_goal(traits.level.value())) {
      return {{.finding = "the level has no goal"}};
    }
    const Solution solution = search(goal, frames_allowed(usual_beatable_frames), 0);
    Ruling ruling{.holds = solution.result == Solution::Result::won,
                  .frames_searched = solution.effort.frames_simulated};
    ruling.finding =
        ruling.holds
            ? fmt::format("a route of {} was found",
                          formats::counted(count_frames(solution.best.inputs), "frame"))
            : fmt::format("{}; {}", why_unbeaten(solution), describe_reach(solution, traits));
    return {ruling, solution.best.inputs};
  }

  static std::string why_unbeaten(const Solution& solution) {
    const bool was_cut_short = solution.result == Solution::Result::stopped ||
                               solution.result == Solution::Result::out_of_memory;
    if (!was_cut_short) return std::string(why_no_route(solution.result));
    return fmt::format("no route was found in {} of search, though one may exist",
                       formats::counted(solution.effort.frames_simulated, "frame"));
  }

  // A search that heads for the condition finds a shortcut, and random play finds what lies off
  // every route, such as a second death.
  Hearing hear_never(const formats::Condition& never) const {
    const std::uint64_t allowed = frames_allowed(usual_never_frames);
    const std::vector nevers{never};
    std::uint64_t frames = 0;
    std::optional<Finding> finding;
    if (machines::Playhead start(game_); start.columns().x || start.columns().y) {
      // A slow game's few frames take that search only a few steps, and random play much further.
      const std::uint64_t share = start.traits().frame_cost > 1 ? allowed / 2 : allowed / 8 * 7;
      const Solution solution = search(never, share, usual_never_frames);
      frames = solution.effort.frames_simulated;
      if (solution.result == Solution::Result::won) {
        if (const auto violation = inspect(start, solution.best.inputs, nevers))
          finding = {*violation, first_frames(solution.best.inputs, violation->frame)};
      }
    }
    if (!finding) {
      const std::uint64_t rest = std::max(allowed - std::min(frames, allowed), allowed / 16 + 1);
      FuzzResult result = fuzz(game_, {check_.seed, rest, nevers, budget_});
      frames += result.frames;
      finding = std::move(result.finding);
    }
    return finding ? broken(*finding, frames) : held(frames);
  }

  Hearing held(std::uint64_t frames) const {
    return {{.holds = true,
             .finding = fmt::format("it held through {} of search from seed {}",
                                    formats::counted(frames, "frame"), check_.seed),
             .frames_searched = frames}};
  }

  Hearing broken(const Finding& finding, std::uint64_t frames) const {
    Ruling ruling{.finding = describe(finding.violation), .frames_searched = frames};
    for (const formats::Hold& hold : finding.inputs) {
      ruling.inputs.push_back(formats::format_hold(hold, game_->traits().player_count));
    }
    return {ruling, finding.inputs, finding.violation.culprit};
  }

  const machines::GamePointer& game_;
  const formats::CheckFile& check_;
  Budget budget_;
};

// As a replay, which ends in an `expect` that fails if the inputs break a `never`.
void show(const Hearing& hearing, machines::Playable playable, harness::Witness* witness,
          harness::Verdict& verdict) {
  std::vector<formats::Step> steps(hearing.inputs.begin(), hearing.inputs.end());
  if (hearing.culprit)
    steps.emplace_back(formats::Expect{{{hearing.culprit->opposite()}}, hearing.ruling.line});
  playable.replay.for_each_step = formats::source_of(steps);
  harness::compare_with(nullptr, playable, witness, verdict);
}

void run_check(machines::Loader& loader, harness::Witness* witness, int jobs,
               harness::Verdict& verdict) {
  const std::filesystem::path& path = verdict.path;
  std::ifstream text = formats::open_file(path);
  const formats::CheckFile check = formats::parse_check(text, path);
  const machines::Playable playable =
      loader.load({.path = path,
                   .scenario = scenario_of(check.head, path, loader.overrides()),
                   .game_line = check.head.game.line});
  formats::at_line(path, check.head.game.line,
                   [&] { check_can_search(playable.game->traits(), "a check"); });
  const machines::Playhead start(playable.game);
  for (const Claim& claim : check.claims) {
    if (claim.condition) formats::at_line(path, claim.line, [&] { start.bind(*claim.condition); });
  }

  const Judge judge(playable.game, check, jobs);
  std::vector<Hearing> hearings;
  for (const Claim& claim : check.claims) {
    hearings.push_back(formats::at_line(path, claim.line, [&] { return judge.hear(claim); }));
    verdict.rulings.push_back(hearings.back().ruling);
  }
  const auto most_telling = std::ranges::min_element(hearings, {}, [](const Hearing& each) {
    return std::tuple(each.inputs.empty(), each.ruling.holds, !each.culprit);
  });
  if (!most_telling->inputs.empty()) show(*most_telling, playable, witness, verdict);
}

}  // namespace

harness::Verdict verify_test(const std::filesystem::path& path, machines::Loader& loader,
                             harness::Witness* witness, int jobs) {
  if (!formats::check_files.has(path)) return harness::verify(path, loader, witness);
  return harness::Verdict::of(path, [&](harness::Verdict& verdict) {
    verdict.needs_golden = false;
    try {
      run_check(loader, witness, jobs, verdict);
    } catch (const machines::Fault& fault) {
      verdict.playthrough.fault = fault;
    }
  });
}

}  // namespace framelock::workbench
