#include "tools/search/repair/beam.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <map>
#include <tuple>
#include <utility>

#include "tools/base/parallel.h"
#include "tools/search/seen_set.h"

namespace framelock::search {
namespace {

constexpr std::uint32_t cost_per_cheaper_neighbour = 4;
constexpr std::uint32_t cost_per_pixel_of_drift = 8;
constexpr std::uint32_t cost_of_lower_score = 48;
constexpr std::size_t most_tasks_per_round = 64;

// Touching a line at all costs as much as a few frames, so that the diff stays short.
std::uint32_t cost_of(std::uint32_t was, std::uint32_t frames) {
  constexpr std::uint32_t cost_per_line = 2;
  return frames == was ? 0 : cost_per_line + std::max(was, frames) - std::min(was, frames);
}

// The lower is the better.
std::pair<int, std::uint32_t> sort_key(const auto& timing) {
  return {-std::popcount(timing.score), timing.cost};
}

}  // namespace

void Beam::Worker::go_to(const machines::Bookmark& mark, Score score_there) {
  playhead.go_to(mark);
  score = score_there;
  if (scorer) scorer->restart();
}

bool Beam::Worker::after_frame() {
  ++frames_played;
  if (!scorer) return true;
  const std::optional<Score> after = scorer->after_frame(score);
  score = after.value_or(0);
  return after.has_value();
}

Beam::Beam(const machines::Playhead& start, PlayheadPool& playheads,
           const std::filesystem::path& replay, const Survey& survey, const Shape& shape,
           const StateBudget& budget, const ScorerFactory& make_scorer)
    : start_(start),
      playheads_(playheads),
      replay_(replay),
      shape_(shape),
      budget_(budget),
      make_scorer_(make_scorer),
      state_key_(start, survey, shape.resolution,
                 {survey.changes_while_idle && !shape.resolution.is_exact()}),
      front_{{start.bookmark()}} {}

std::size_t Beam::extend(const Segment& segment) {
  expects_.clear();
  for (const formats::Step& step : segment.following) {
    const auto* expect = std::get_if<formats::Expect>(&step);
    expects_.push_back(expect != nullptr ? start_.bind(expect->condition)
                                         : formats::BoundCondition());
  }
  const std::uint32_t was = segment.hold.frames;
  const std::uint32_t reach = shape_.reach + was / 128 * shape_.reach;
  // A vector holds three times its size while it doubles, and a round's offers are the fourth.
  const std::size_t max_found = std::min<std::size_t>(
      2'000'000, budget_.memory_bytes / 4 / (4 * sizeof(Timing) + SeenSet::peak_bytes));
  std::vector<Timing> found;
  SeenSet seen;
  const auto merge = [&](const Timing& timing) {
    const bool is_known = seen.contains(timing.cell.hash(), [&](std::uint32_t index) {
      if (found[index].cell != timing.cell || found[index].score != timing.score) return false;
      if (timing.cost < found[index].cost) found[index] = timing;
      return true;
    });
    if (is_known || found.size() == max_found) return;
    seen.add(timing.cell.hash(), static_cast<std::uint32_t>(found.size()));
    found.push_back(timing);
  };

  const std::size_t per_task = parents_per_task(was + reach);
  const std::size_t tasks =
      std::clamp<std::size_t>(max_found / (per_task * (2 * reach + 1)), 1, most_tasks_per_round);
  std::size_t most_passed = 0;
  for (std::size_t first = 0; first < front_.size(); first += tasks * per_task) {
    const std::size_t parents = std::min(front_.size() - first, tasks * per_task);
    std::vector<std::vector<Timing>> offers((parents + per_task - 1) / per_task);
    const std::size_t passed = in_parallel(offers.size(), [&](Worker& worker, std::size_t task) {
      const std::size_t end = first + std::min((task + 1) * per_task, parents);
      auto parent = static_cast<std::uint32_t>(first + task * per_task);
      const auto offer = [&](std::uint32_t frames) {
        if (offers[task].size() == max_found) return;
        const std::uint32_t cost = front_[parent].cost + cost_of(was, frames);
        offers[task].push_back(timing_here(worker, cost, {parent, frames}));
      };
      const auto is_wanted = [&](std::uint32_t frames) { return frames + reach >= was; };
      for (; parent < end && budget_.has_time(); ++parent)
        stretch(worker, parent, segment, was + reach, is_wanted, offer);
    });
    most_passed = std::max(most_passed, passed);
    for (const std::vector<Timing>& offered : offers) std::ranges::for_each(offered, merge);
  }
  keep_best(found, shape_.is_guided ? segment.old_end : std::nullopt);
  advance_to(found, segment);
  return most_passed;
}

std::size_t Beam::in_parallel(std::size_t count,
                              const std::function<void(Worker&, std::size_t)>& work) {
  std::vector<std::size_t> passed(count + 1);
  for_each_index(count, budget_.jobs, [&](std::size_t task) {
    playheads_.lend([&](machines::Playhead& playhead) {
      Worker worker{playhead, make_scorer_ ? make_scorer_(playhead) : nullptr};
      work(worker, task);
      passed[task] = worker.most_passed;
      frames_played_ += worker.frames_played;
    });
  });
  return std::ranges::max(passed);
}

// A task takes about a millisecond.
std::size_t Beam::parents_per_task(std::uint32_t frames_each) const {
  constexpr std::size_t frames_per_task = 8192;
  return std::max<std::size_t>(frames_per_task / frames_each / start_.traits().frame_cost, 1);
}

// Plays the hold from a survivor. Calls `take` at each wanted length whose following lines pass.
void Beam::stretch(Worker& worker, std::uint32_t parent, const Segment& segment,
                   std::uint32_t longest, const std::function<bool(std::uint32_t)>& is_wanted,
                   const std::function<void(std::uint32_t)>& take) const {
  const bool only_looks = std::ranges::none_of(expects_, &formats::BoundCondition::empty);
  machines::Playhead& playhead = worker.playhead;
  worker.go_to(front_[parent].mark, front_[parent].score);
  look_at_players(worker);
  std::uint32_t frames = 0;
  try {
    playhead.play({longest, segment.hold.pads}, [&] {
      if (!worker.after_frame()) return false;
      const bool is_tried = is_wanted(++frames);
      if (is_tried || is_wanted(frames + 1)) look_at_players(worker);
      if (!is_tried) return true;
      const auto here = only_looks ? machines::Bookmark() : playhead.bookmark();
      const Score score_here = worker.score;
      const std::size_t passed = play_following(worker, segment);
      worker.most_passed = std::max(worker.most_passed, passed);
      if (passed == segment.following.size()) take(frames);
      if (!only_looks) worker.go_to(here, score_here);
      return only_looks || budget_.has_time();
    });
  } catch (const machines::Fault& fault) {
    if (fault.is_slow) throw;
  }
}

// Returns how many of the following lines passed.
std::size_t Beam::play_following(Worker& worker, const Segment& segment) const {
  machines::Playhead& playhead = worker.playhead;
  for (std::size_t i = 0; i < segment.following.size(); ++i) {
    if (!expects_[i].empty()) {
      if (!playhead.holds(expects_[i])) return i;
      continue;
    }
    try {
      playhead.perform(segment.following[i], replay_, [&](const formats::Hold&) {
        if (!worker.after_frame()) throw machines::Fault("the wait leads nowhere");
      });
    } catch (const machines::Fault& fault) {
      if (fault.is_slow) throw;
      return i;
    }
  }
  return segment.following.size();
}

void Beam::look_at_players(Worker& worker) const {
  for (std::size_t seat = 0; seat < start_.seats(); ++seat) {
    worker.poses[seat] = state_key_.look(worker.playhead, worker.poses[seat], seat);
  }
}

Beam::Timing Beam::timing_here(Worker& worker, std::uint32_t cost, Link link) const {
  const std::int32_t scale = start_.traits().pose_scale;
  Timing timing{
      {}, {worker.poses[0].x / scale, worker.poses[0].y / scale}, cost, worker.score, link};
  for (std::size_t seat = 0; seat < start_.seats(); ++seat) {
    const StateCell cell = state_key_.cell_of(worker.playhead, worker.poses[seat], seat);
    for (std::size_t i = 0; i < cell.words.size(); ++i) {
      timing.cell.words[i] = timing.cell.words[i] * 0x9E3779B97F4A7C15U + cell.words[i];
    }
  }
  return timing;
}

// Timings that barely change and all end in the same pit must not crowd out one that clears it, so
// each pays for the cheaper ones in its tile.
void Beam::keep_best(std::vector<Timing>& timings, std::optional<sim::Point> old_end) const {
  std::ranges::stable_sort(timings, {}, sort_key<Timing>);
  std::map<std::tuple<std::int32_t, std::int32_t, int>, std::uint32_t> counts_by_tile;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> order;
  for (std::uint32_t index = 0; const Timing& timing : timings) {
    const sim::Point at = timing.feet;
    const int points = std::popcount(timing.score);
    const std::uint32_t cheaper =
        counts_by_tile[{at.x / sim::tile_size, at.y / sim::tile_size, points}]++;
    const int drift = old_end ? std::abs(at.x - old_end->x) + std::abs(at.y - old_end->y) : 0;
    const std::uint32_t rank = timing.cost + cheaper * cost_per_cheaper_neighbour +
                               drift * cost_per_pixel_of_drift +
                               (points < std::popcount(timings[0].score) ? cost_of_lower_score : 0);
    // The best to have scored is always kept.
    order.emplace_back(index == 0 && points > 0 ? 0 : rank, index);
    ++index;
  }
  std::ranges::sort(order);
  // Two fronts are held at once, in half of the memory.
  const std::size_t room = budget_.memory_bytes / 4 / (budget_.state_bytes + sizeof(Survivor));
  order.resize(std::min({order.size(), shape_.width, std::max<std::size_t>(room, 1)}));

  std::vector<Timing> kept;
  kept.reserve(order.size());
  for (const auto& [rank, index] : order) kept.push_back(timings[index]);
  timings = std::move(kept);
}

void Beam::advance_to(std::span<const Timing> timings, const Segment& segment) {
  std::vector<Link>& layer = layers_.emplace_back();
  std::map<std::uint32_t, std::map<std::uint32_t, std::size_t>> by_parent;  // then by frames
  for (const Timing& timing : timings) {
    by_parent[timing.link.parent][timing.link.frames] = layer.size();
    layer.push_back(timing.link);
  }
  std::vector<Survivor> next(timings.size());
  const std::vector<decltype(by_parent)::value_type> groups(by_parent.begin(), by_parent.end());
  const std::size_t per_task = parents_per_task(segment.hold.frames + 1);
  in_parallel((groups.size() + per_task - 1) / per_task, [&](Worker& worker, std::size_t task) {
    const std::size_t end = std::min((task + 1) * per_task, groups.size());
    for (std::size_t i = task * per_task; i < end; ++i) {
      const auto& places = groups[i].second;
      stretch(
          worker, groups[i].first, segment, places.rbegin()->first,
          [&](std::uint32_t frames) { return places.contains(frames); },
          [&](std::uint32_t frames) {
            const std::size_t place = places.at(frames);
            next[place] = {compact_bookmark(worker.playhead), timings[place].cost,
                           timings[place].score};
          });
    }
  });
  // A survivor is missing only if time ran out, or the game keeps state outside its snapshots.
  const auto is_missing = [](const Survivor& each) { return each.mark.snapshot.empty(); };
  front_ = std::ranges::any_of(next, is_missing) ? std::vector<Survivor>() : std::move(next);
}

Beam::Best Beam::best() const {
  auto at = static_cast<std::uint32_t>(std::ranges::min_element(front_, {}, sort_key<Survivor>) -
                                       front_.begin());
  Best best{std::vector<std::uint32_t>(layers_.size()), front_[at].score};
  for (std::size_t layer = layers_.size(); layer-- > 0; at = layers_[layer][at].parent) {
    best.frames[layer] = layers_[layer][at].frames;
  }
  return best;
}

}  // namespace framelock::search
