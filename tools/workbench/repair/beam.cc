#include "tools/workbench/repair/beam.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "tools/workbench/seen_set.h"

namespace framelock::workbench {
namespace {

constexpr std::uint32_t cost_per_cheaper_neighbour = 4;
constexpr std::uint32_t cost_per_pixel_astray = 8;

// Touching a line at all costs as much as a few frames, so that the diff stays short.
std::uint32_t cost_of(std::uint32_t was, std::uint32_t frames) {
  constexpr std::uint32_t cost_per_line = 2;
  return frames == was ? 0 : cost_per_line + std::max(was, frames) - std::min(was, frames);
}

}  // namespace

Beam::Beam(machines::Playhead& playhead, const std::filesystem::path& replay, const Survey& survey,
           const Shape& shape, const Budget& budget)
    : playhead_(playhead),
      replay_(replay),
      shape_(shape),
      budget_(budget),
      lens_(playhead, survey, shape.grain, survey.is_restless),
      front_{{playhead.bookmark()}} {}

std::size_t Beam::extend(const Leg& leg) {
  expects_.clear();
  for (const formats::Step& step : leg.sequel) {
    const auto* expect = std::get_if<formats::Expect>(&step);
    expects_.push_back(expect != nullptr ? playhead_.bind(expect->condition)
                                         : formats::BoundCondition());
  }
  most_passed_ = 0;
  const std::uint32_t was = leg.hold.frames;
  const std::uint32_t reach = shape_.reach + was / 128 * shape_.reach;
  const std::size_t max_found = std::min<std::size_t>(
      2'000'000, budget_.memory_bytes / 4 / (sizeof(Timing) + SeenSet::peak_bytes));
  std::vector<Timing> found;
  SeenSet seen;
  for (std::uint32_t parent = 0; parent < front_.size() && budget_.has_time(); ++parent) {
    const auto offer = [&](std::uint32_t frames) {
      const Timing timing =
          timing_here(front_[parent].cost + cost_of(was, frames), {parent, frames});
      const bool is_known = seen.contains(timing.cell.hash(), [&](std::uint32_t index) {
        if (found[index].cell != timing.cell) return false;
        if (timing.cost < found[index].cost) found[index] = timing;
        return true;
      });
      if (is_known || found.size() == max_found) return;
      seen.add(timing.cell.hash(), static_cast<std::uint32_t>(found.size()));
      found.push_back(timing);
    };
    stretch(
        parent, leg, was + reach, [&](std::uint32_t frames) { return frames + reach >= was; },
        offer);
  }
  keep_best(found, shape_.is_guided ? leg.landmark : std::nullopt);
  advance_to(found, leg);
  return most_passed_;
}

// Plays the hold from a survivor. Wherever it is wanted and the sequel gets through, calls `take`.
void Beam::stretch(std::uint32_t parent, const Leg& leg, std::uint32_t longest,
                   const std::function<bool(std::uint32_t)>& is_wanted,
                   const std::function<void(std::uint32_t)>& take) {
  const bool only_looks = std::ranges::none_of(expects_, &formats::BoundCondition::empty);
  playhead_.go_to(front_[parent].mark);
  std::uint32_t frames = 0;
  try {
    playhead_.play({longest, leg.hold.pads}, [&] {
      const bool is_tried = is_wanted(++frames);
      if (is_tried || is_wanted(frames + 1)) look_at_players();
      if (!is_tried) return true;
      const auto here = only_looks ? std::nullopt : std::optional(playhead_.bookmark());
      const std::size_t passed = play_sequel(leg);
      most_passed_ = std::max(most_passed_, passed);
      if (passed == leg.sequel.size()) take(frames);
      if (here) playhead_.go_to(*here);
      return only_looks || budget_.has_time();
    });
  } catch (const machines::Fault& fault) {
    if (fault.is_slow) throw;
  }
}

// Returns how many of its lines were passed.
std::size_t Beam::play_sequel(const Leg& leg) {
  for (std::size_t i = 0; i < leg.sequel.size(); ++i) {
    if (!expects_[i].empty()) {
      if (!playhead_.holds(expects_[i])) return i;
      continue;
    }
    try {
      playhead_.perform(leg.sequel[i], replay_);
    } catch (const machines::Fault& fault) {
      if (fault.is_slow) throw;
      return i;
    }
  }
  return leg.sequel.size();
}

void Beam::look_at_players() {
  for (std::size_t seat = 0; seat < playhead_.seats(); ++seat) {
    poses_[seat] = lens_.look(playhead_, poses_[seat], seat);
  }
}

Beam::Timing Beam::timing_here(std::uint32_t cost, Link link) {
  const std::int32_t scale = playhead_.traits().pose_scale;
  Timing timing{{}, {poses_[0].x / scale, poses_[0].y / scale}, cost, link};
  for (std::size_t seat = 0; seat < playhead_.seats(); ++seat) {
    const Cell cell = lens_.cell_of(playhead_, poses_[seat], seat);
    for (std::size_t i = 0; i < cell.words.size(); ++i) {
      timing.cell.words[i] = timing.cell.words[i] * 0x9E3779B97F4A7C15U + cell.words[i];
    }
  }
  return timing;
}

// Timings that barely change and all end in the same pit must not crowd out one that clears it, so
// each pays for the cheaper ones in its tile.
void Beam::keep_best(std::vector<Timing>& timings, std::optional<sim::Point> landmark) const {
  std::ranges::stable_sort(timings, {}, &Timing::cost);
  std::map<std::pair<std::int32_t, std::int32_t>, std::uint32_t> crowds;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> order;
  for (std::uint32_t index = 0; const Timing& timing : timings) {
    const sim::Point at = timing.feet;
    const std::uint32_t cheaper = crowds[{at.x / sim::tile_size, at.y / sim::tile_size}]++;
    const int astray = landmark ? std::abs(at.x - landmark->x) + std::abs(at.y - landmark->y) : 0;
    order.emplace_back(
        timing.cost + cheaper * cost_per_cheaper_neighbour + astray * cost_per_pixel_astray,
        index++);
  }
  std::ranges::sort(order);
  // Two fronts are held at once, in half of the memory.
  const std::size_t room =
      budget_.memory_bytes / 4 / (front_[0].mark.snapshot.size() + sizeof(Survivor));
  order.resize(std::min({order.size(), shape_.width, std::max<std::size_t>(room, 1)}));

  std::vector<Timing> kept;
  kept.reserve(order.size());
  for (const auto& [rank, index] : order) kept.push_back(timings[index]);
  timings = std::move(kept);
}

void Beam::advance_to(std::span<const Timing> timings, const Leg& leg) {
  std::vector<Link>& layer = layers_.emplace_back();
  std::map<std::uint32_t, std::map<std::uint32_t, std::size_t>> by_parent;  // then by frames
  for (const Timing& timing : timings) {
    by_parent[timing.link.parent][timing.link.frames] = layer.size();
    layer.push_back(timing.link);
  }
  std::vector<Survivor> next(timings.size());
  for (const auto& [parent, lengths] : by_parent) {
    const auto& places = lengths;
    stretch(
        parent, leg, places.rbegin()->first,
        [&](std::uint32_t frames) { return places.contains(frames); },
        [&](std::uint32_t frames) {
          next[places.at(frames)] = {playhead_.bookmark(), timings[places.at(frames)].cost};
        });
  }
  // Only a game that keeps state outside its snapshots, or the end of the time, leaves one out.
  const auto is_missing = [](const Survivor& each) { return each.mark.snapshot.empty(); };
  front_ = std::ranges::any_of(next, is_missing) ? std::vector<Survivor>() : std::move(next);
}

std::vector<std::uint32_t> Beam::best() const {
  std::vector<std::uint32_t> frames(layers_.size());
  auto at = static_cast<std::uint32_t>(std::ranges::min_element(front_, {}, &Survivor::cost) -
                                       front_.begin());
  for (std::size_t layer = layers_.size(); layer-- > 0; at = layers_[layer][at].parent) {
    frames[layer] = layers_[layer][at].frames;
  }
  return frames;
}

}  // namespace framelock::workbench
