#include "tools/workbench/repair/beam.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "sim/tick.h"
#include "tools/workbench/seen_set.h"

namespace framelock::workbench {
namespace {

constexpr std::size_t max_candidates = 2'000'000;  // for one hold, to bound the memory
constexpr std::uint32_t cost_per_cheaper_neighbour = 4;
constexpr std::uint32_t cost_per_pixel_astray = 8;

// Touching a line at all costs as much as a few frames, so that the diff stays short.
std::uint32_t cost_of(std::uint32_t was, std::uint32_t frames) {
  constexpr std::uint32_t cost_per_line = 2;
  return frames == was ? 0 : cost_per_line + std::max(was, frames) - std::min(was, frames);
}

}  // namespace

Beam::Beam(const sim::Rules& rules, const Shape& shape)
    : rules_(rules), shape_(shape), front_{{sim::start_world(rules, 1).players[0]}} {}

std::size_t Beam::extend(const Leg& leg, const std::function<bool()>& keep_going) {
  const auto& [hold, expects, landmark] = leg;
  const std::int32_t scale = rules_.tuning.model().scale;
  const Grid grid(shape_.grain, scale);
  const std::uint32_t reach = shape_.reach + hold.frames / 128 * shape_.reach;
  std::vector<Timing> found;
  SeenSet seen;
  const auto offer = [&](const Timing& timing) {
    const Cell cell = grid.cell_of(timing.player);
    const bool is_known = seen.contains(cell.hash(), [&](std::uint32_t index) {
      if (grid.cell_of(found[index].player) != cell) return false;
      if (timing.cost < found[index].cost) found[index] = timing;
      return true;
    });
    if (is_known || found.size() == max_candidates) return;
    seen.add(cell.hash(), static_cast<std::uint32_t>(found.size()));
    found.push_back(timing);
  };

  std::size_t most_met = 0;
  for (std::uint32_t parent = 0; parent < front_.size() && keep_going(); ++parent) {
    const Timing& from = front_[parent];
    sim::World world{.frame = from.frame, .player_count = 1, .players = {from.player}};
    for (std::uint32_t frames = 1; frames <= hold.frames + reach; ++frames) {
      sim::tick(world, rules_, hold.pads);
      if (frames + reach < hold.frames) continue;
      std::size_t met = 0;
      while (met < expects.size() && expects[met].condition.holds(world, scale)) ++met;
      most_met = std::max(most_met, met);
      if (met < expects.size()) continue;
      offer({world.players[0],
             world.frame,
             from.cost + cost_of(hold.frames, frames),
             {parent, frames}});
    }
  }
  keep_best(std::move(found), shape_.is_guided ? landmark : std::nullopt);
  return most_met;
}

// Timings that barely change and all end in the same pit must not crowd out one that clears it, so
// each pays for the cheaper ones in its tile.
void Beam::keep_best(std::vector<Timing> timings, std::optional<sim::Point> landmark) {
  std::ranges::stable_sort(timings, {}, &Timing::cost);
  const std::int32_t scale = rules_.tuning.model().scale;
  std::map<std::pair<std::int32_t, std::int32_t>, std::uint32_t> crowds;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> order;
  for (std::uint32_t index = 0; const Timing& timing : timings) {
    const sim::Point at{timing.player.x / scale, timing.player.y / scale};
    const std::uint32_t cheaper = crowds[{at.x / sim::tile_size, at.y / sim::tile_size}]++;
    const int astray = landmark ? std::abs(at.x - landmark->x) + std::abs(at.y - landmark->y) : 0;
    order.emplace_back(
        timing.cost + cheaper * cost_per_cheaper_neighbour + astray * cost_per_pixel_astray,
        index++);
  }
  std::ranges::sort(order);
  order.resize(std::min(order.size(), shape_.width));

  front_.clear();
  std::vector<Link>& layer = layers_.emplace_back();
  for (const auto& [rank, index] : order) {
    front_.push_back(timings[index]);
    layer.push_back(timings[index].link);
  }
}

std::vector<std::uint32_t> Beam::best() const {
  std::vector<std::uint32_t> frames(layers_.size());
  auto at = static_cast<std::uint32_t>(std::ranges::min_element(front_, {}, &Timing::cost) -
                                       front_.begin());
  for (std::size_t layer = layers_.size(); layer-- > 0; at = layers_[layer][at].parent) {
    frames[layer] = layers_[layer][at].frames;
  }
  return frames;
}

}  // namespace framelock::workbench
