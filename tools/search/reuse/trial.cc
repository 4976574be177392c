#include "tools/search/reuse/trial.h"

#include <fmt/core.h>

#include <utility>

#include "tools/search/solve/goal.h"
#include "tools/verify/invariants.h"

namespace framelock::search {
namespace {

class RouteScorer final : public Scorer {
 public:
  RouteScorer(const machines::Playhead& playhead, const std::optional<formats::Condition>& goal)
      : playhead_(playhead), goal_(playhead, goal), invariants_(playhead) {}

  std::optional<Score> after_frame(Score before) override {
    if (before != 0) return before;
    if (invariants_.broken()) return std::nullopt;
    const machines::Pose pose = playhead_.pose();
    if (goal_.is_met(playhead_, pose)) return 1;
    if (pose.status == sim::Status::dead || is_out_of_time()) return std::nullopt;
    return 0;
  }

  // Call this once the route has ended without a win.
  std::string why_lost() const {
    if (const auto failure = invariants_.broken()) return "it breaks always " + failure->text();
    return fmt::format("{} on frame {}",
                       playhead_.pose().status == sim::Status::dead ? "player 1 dies"
                       : is_out_of_time()                           ? "the time runs out"
                                                                    : "it ends short of the goal",
                       playhead_.frame());
  }

 private:
  bool is_out_of_time() const { return playhead_.frame() >= goal_.deadline().value_or(UINT32_MAX); }

  const machines::Playhead& playhead_;
  Goal goal_;
  verify::Invariants invariants_;
};

// Only an exception can end a `wait` early.
struct TrialIsSettled : std::exception {};

}  // namespace

Trial try_route(machines::Playhead& playhead, const std::optional<formats::Condition>& goal,
                std::span<const formats::Step> steps, const std::filesystem::path& replay) {
  RouteScorer scorer(playhead, goal);
  Trial trial;
  std::optional<Score> score = 0;
  const machines::Playhead::FrameSink judge = [&](const formats::Hold& hold) {
    append(trial.inputs, hold.pads, 1);
    score = scorer.after_frame(0);
    if (score != Score{0}) throw TrialIsSettled();
  };
  try {
    try {
      for (const formats::Step& step : steps) playhead.perform(step, replay, judge);
    } catch (const TrialIsSettled&) {
      if (score) {
        trial.playthrough = {
            .start = playhead.start(), .frames = playhead.frame(), .warnings = playhead.finish()};
        return trial;
      }
    }
    trial.why_lost = scorer.why_lost();
  } catch (const machines::Fault& fault) {
    trial.why_lost = "it fails on " + fault.text();
  }
  return trial;
}

ScorerFactory route_scorer(std::optional<formats::Condition> goal) {
  return [goal = std::move(goal)](machines::Playhead& playhead) {
    return std::make_unique<RouteScorer>(playhead, goal);
  };
}

}  // namespace framelock::search
