#include "tools/search/check/check.h"

#include <algorithm>
#include <tuple>

#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/check.h"
#include "tools/formats/kinds.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/search/check/never.h"
#include "tools/search/same_game.h"

namespace framelock::search {
namespace fs = std::filesystem;
using formats::Claim;
namespace {

// With the program itself, a check stays within 256 MB.
constexpr std::size_t check_memory_bytes = std::size_t{224} << 20;

std::vector<fs::path> replays_for(const formats::Replay& check, std::span<const fs::path> suite) {
  std::vector<fs::path> candidates = replays_beside(check.path);
  candidates.insert(candidates.end(), suite.begin(), suite.end());
  return replays_playing(check.scenario, candidates);
}

std::vector<ClaimSearch> search_claims(const CheckContext& context, verify::Verdict& verdict) {
  NeverChecker nevers(context);
  std::size_t nevers_checked = 0;
  std::vector<ClaimSearch> outcomes;
  for (const Claim& claim : context.file.claims) {
    ClaimSearch& outcome = outcomes.emplace_back(at_line(verdict.path, claim.line, [&] {
      return claim.kind == Claim::Kind::never ? nevers.check(nevers_checked++)
                                              : check_beatable(context, claim.condition);
    }));
    outcome.claim_result.line = claim.line;
    outcome.claim_result.claim = printable(claim.text());
    verdict.claim_results.push_back(outcome.claim_result);
  }
  return outcomes;
}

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

  // No option could give a check more, so a huge state is given what it needs.
  const std::size_t memory =
      std::max(check_memory_bytes, 2 * StateBudget::least_bytes(state_bytes_of(start)));
  const std::vector<ClaimSearch> outcomes = search_claims(
      {check, playable.game, start, {memory, jobs}, replays_for(playable.replay, suite_replays)},
      verdict);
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
