#include "tools/search/repair/same_lines.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <utility>

#include "tools/observe/line_match.h"
#include "tools/search/inputs.h"
#include "tools/search/lines/line_set.h"
#include "tools/search/lines/line_watch.h"
#include "tools/search/repair/retimer.h"

namespace framelock::search {
using formats::Step;
using symbols::LineTable;
namespace {

// The timing that runs the old lines is likeliest to follow the old path, so those shapes lead.
constexpr std::array line_shapes{beam_shapes[2], beam_shapes[0], beam_shapes[1], beam_shapes[3]};
// A hold may have to change some time before the lines show what that is good for.
constexpr std::size_t narrowest_line_beam = 16;

// Gives a point for each of some lines. Past the size of a score, lines share their points.
class LineScorer final : public Scorer {
 public:
  LineScorer(machines::Playhead& playhead, const LineTable& table, const LineSet& sought)
      : watch_(playhead, table) {
    for (std::size_t count = 0; const std::size_t line : sought)
      points_[line] = Score{1} << count++ % std::numeric_limits<Score>::digits;
  }

  void restart() override { watch_.restart(); }

  std::optional<Score> after_frame(Score score) override {
    for (const auto& [line, frame] : watch_.take_new().lines) {
      if (const auto point = points_.find(line); point != points_.end()) score |= point->second;
    }
    return score;
  }

 private:
  LineWatch watch_;
  std::map<std::size_t, Score> points_;  // by line
};

HoldEnds hold_ends_in(const machines::Playable& old, std::span<const Step> steps) {
  HoldEnds ends;
  try {
    machines::Playhead playhead(old.game, formats::source_of(steps));
    const std::int32_t scale = playhead.traits().pose_scale;
    for (const Step& step : steps) {
      playhead.perform(step, old.replay.path);
      if (is_hold(step))
        ends.emplace_back(sim::Point{playhead.pose().x / scale, playhead.pose().y / scale});
    }
  } catch (const machines::Fault&) {  // NOLINT(bugprone-empty-catch)
    // The holds after a crash have no guide.
  }
  ends.resize(std::ranges::count_if(steps, is_hold));
  return ends;
}

class LineRepairer {
 public:
  LineRepairer(const Script& script, const machines::GamePointer& old, const Budget& budget)
      : script_(script), old_{script.replay, old}, budget_(budget), build_(script.game) {
    // Lines that run after the last `expect` count too.
    script.replay.for_each_step([&](const Step& step) { steps_.push_back(step); });
    old_steps_ = without_steps<formats::Expect>(steps_);
    const LineTable& old_table = observe::Build(old).lines();
    const std::vector<std::size_t> matches = observe::match_lines(old_table, table_);
    for (const std::size_t line : lines_run_by(old_, old_steps_, old_table))
      wanted_.insert(matches[line]);
    wanted_.erase(LineTable::none);
  }

  LineRepair improve(Repair repair) {
    LineSet lost = repair.is_found ? lost_by(changed(repair.changes)) : LineSet();
    if (const auto timing = lost.empty() ? std::nullopt : find_timing(lost)) {
      const StepsTest works = [&](std::span<const Step> steps) {
        return passes(steps) && lost_by(steps).size() <= lost.size();
      };
      repair.changes = needed_changes(steps_, *timing, works, budget_);
      lost = lost_by(changed(repair.changes));
    }
    return {std::move(repair), wanted_.size(), lost.size(),
            list_lines(lost, table_, build_.sources()), !lost.empty() && !budget_.has_time()};
  }

 private:
  // Returns a timing that loses fewer lines, and leaves those in `lost`. Only lines that some
  // timing has lost are scored, since few states would be alike in all of the others.
  std::optional<std::vector<std::uint32_t>> find_timing(LineSet& lost) const {
    if (std::ranges::none_of(steps_, is_hold)) return std::nullopt;
    Retimer retimer(script_.game, script_.replay.path, steps_, hold_ends_in(old_, old_steps_),
                    budget_);
    LineSet sought = lost;
    const ScorerFactory make_scorer = [&](machines::Playhead& playhead) {
      return std::make_unique<LineScorer>(playhead, table_, sought);
    };
    std::optional<std::vector<std::uint32_t>> timing;
    for (const Beam::Shape& shape : line_shapes) {
      if (lost.empty() || !budget_.has_time()) break;
      const auto best =
          retimer.run(shape, {.make_scorer = make_scorer, .narrowest_beam = narrowest_line_beam});
      if (!best) continue;
      const std::vector<Step> steps = retimed(steps_, best->frames);
      const LineSet lost_now = lost_by(steps);
      sought.insert(lost_now.begin(), lost_now.end());
      if (lost_now.size() >= lost.size() || !passes(steps)) continue;
      lost = lost_now;
      timing = best->frames;
    }
    return timing;
  }

  std::vector<Step> changed(std::span<const Retiming> changes) const {
    std::vector<Step> steps = steps_;
    for (Step& step : steps) {
      auto* const hold = std::get_if<formats::Hold>(&step);
      if (hold == nullptr || changes.empty() || hold->line != changes.front().hold.line) continue;
      hold->frames = changes.front().frames;
      changes = changes.subspan(1);
    }
    return steps;
  }

  bool passes(std::span<const Step> steps) const {
    return !script_.first_failure(script_.game, steps);
  }

  LineSet lost_by(std::span<const Step> steps) const {
    return without(wanted_, lines_run_by(script_, steps, table_));
  }

  const Script& script_;
  machines::Playable old_;
  const Budget& budget_;
  observe::Build build_;
  const LineTable& table_ = build_.lines();
  std::vector<Step> steps_;
  std::vector<Step> old_steps_;  // the old build may lack a column that an `expect` names
  LineSet wanted_;
};

}  // namespace

LineRepair repair_against(const Script& script, const machines::GamePointer& old,
                          std::span<const sim::Point> old_path, const Budget& budget) {
  // This comes first, so that a build with no lines is refused before any search.
  LineRepairer repairer(script, old, budget);
  return repairer.improve(repair(script, old_path, budget));
}

}  // namespace framelock::search
