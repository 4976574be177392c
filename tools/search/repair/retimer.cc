#include "tools/search/repair/retimer.h"

#include <algorithm>
#include <utility>

#include "tools/search/inputs.h"

namespace framelock::search {
using formats::Hold;
using formats::Step;
namespace {

// Keeps in `obstacle` the latest line that has stopped every timing.
void note_obstacle(const Segment& segment, std::size_t passed, ScriptFailure& obstacle) {
  if (passed >= segment.following.size()) return;
  const auto note = [&](const auto* line, std::string_view keyword) {
    if (line == nullptr || line->line <= obstacle.line) return;
    obstacle = {line->line, std::string(keyword) + line->condition.text()};
  };
  note(std::get_if<formats::Expect>(&segment.following[passed]), "expect ");
  note(std::get_if<formats::Wait>(&segment.following[passed]), "wait ");
}

}  // namespace

HoldEnds hold_ends(std::span<const Step> steps, std::span<const sim::Point> old_path) {
  HoldEnds ends;
  std::size_t frame = 0;
  bool knows_frame = true;
  for (const Step& step : steps) {
    if (const auto* hold = std::get_if<Hold>(&step)) {
      frame += hold->frames;
      ends.emplace_back();
      if (knows_frame && frame <= old_path.size()) ends.back() = old_path[frame - 1];
    } else if (std::holds_alternative<formats::Wait>(step)) {
      // Past a `wait`, there is no telling which of the golden's rows a hold ended on.
      knows_frame = false;
    } else if (std::holds_alternative<formats::TraceFromHere>(step)) {
      std::ranges::fill(ends, std::optional<sim::Point>());
      frame = 0;
      knows_frame = true;
    }
  }
  return ends;
}

std::vector<Step> retimed(std::vector<Step> steps, std::span<const std::uint32_t> frames) {
  for (std::size_t next = 0; Step & step : steps) {
    if (is_hold(step) && next < frames.size()) std::get<Hold>(step).frames = frames[next++];
  }
  return steps;
}

Retimer::Retimer(const machines::GamePointer& game, std::filesystem::path replay,
                 std::span<const Step> steps, const HoldEnds& old_ends, const Budget& budget)
    : replay_(std::move(replay)),
      start_(game),
      budget_(budget, game),
      playheads_(game),
      survey_(Survey::of(game, budget)) {
  auto step = steps.begin();
  for (; !is_hold(*step); ++step) start_.perform(*step, replay_);
  while (step != steps.end()) {
    const auto next = std::find_if(step + 1, steps.end(), is_hold);
    segments_.push_back({std::get<Hold>(*step), {step + 1, next}, old_ends[segments_.size()]});
    step = next;
  }
}

std::optional<Beam::Best> Retimer::run(Beam::Shape shape, const Options& options) {
  const auto has_guide = [](const Segment& segment) { return segment.old_end.has_value(); };
  if (shape.is_guided && std::ranges::none_of(segments_, has_guide)) return std::nullopt;
  const std::size_t affordable = shape.width * 16 / start_.traits().frame_cost;
  const std::size_t max_links = budget_.memory_bytes / 32;
  shape.width = std::max(std::min({shape.width, affordable, max_links / segments_.size()}),
                         options.narrowest_beam);
  Beam beam(start_, playheads_, replay_, survey_, shape, budget_, options.make_scorer);
  const std::uint64_t played_before = frames_played_;
  for (const Segment& segment : segments_) {
    if (frames_played_ >= options.most_frames) return std::nullopt;
    const std::size_t passed = beam.extend(segment);
    frames_played_ = played_before + beam.frames_played();
    if (!budget_.has_time()) return std::nullopt;
    note_obstacle(segment, passed, obstacle_);
    if (beam.is_empty()) return std::nullopt;
    if (options.stops_at_a_score && beam.best().score != 0) break;
  }
  return beam.best();
}

}  // namespace framelock::search
