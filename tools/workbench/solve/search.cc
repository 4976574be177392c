#include "tools/workbench/solve/search.h"

#include <algorithm>

#include "sim/tick.h"
#include "tools/harness/parallel.h"

namespace framelock::workbench {
namespace {

// A state's priority is a sum of these, and the lowest goes first.
constexpr std::uint32_t cost_per_frame = 1;
constexpr std::uint32_t cost_per_press = 3;
constexpr std::uint32_t cost_per_tile_short = 10;
constexpr std::uint32_t cost_per_earlier_arrival = 1;

constexpr std::uint32_t longest_hold = 240;  // frames
constexpr std::uint32_t frames_between_looks = 8;
constexpr std::size_t nodes_per_task = 256;
constexpr std::size_t largest_batch = 32 * nodes_per_task;

// No model reads any other button. Of two pads that do the same, the earlier is kept.
constexpr std::array search_pads{sim::Pad{},
                                 right_pad,
                                 left_pad,
                                 jump_pad,
                                 right_pad.with(sim::Button::a),
                                 left_pad.with(sim::Button::a)};

}  // namespace

Search::Search(const sim::Rules& rules, const GoalMap& map, const Grain& grain,
               std::size_t memory_bytes)
    : rules_(rules),
      map_(map),
      grain_(grain),
      grid_(grain, rules.tuning.model().scale),
      arrivals_(2 * map.place_count()) {
  // The queue holds three times its size while it doubles, and the fourth pays for the deque.
  constexpr std::size_t bytes_per_node = sizeof(Node) + SeenSet::peak_bytes + 4 * sizeof(Ticket);
  const std::size_t for_places = 3 * sizeof(std::uint32_t) * map.place_count();
  max_nodes_ = (memory_bytes - std::min(memory_bytes, for_places)) / bytes_per_node;
  admit({sim::start_world(rules, 1).players[0]});
}

Search::State Search::advance(int jobs) {
  // Small while it gains ground, to follow the lead closely; else large, to keep threads busy.
  const std::size_t wanted =
      std::clamp<std::size_t>((nodes_.size() - best_) / 64, 8, largest_batch);
  std::vector<std::uint32_t> batch;
  for (; batch.size() < wanted && !open_.empty(); open_.pop()) batch.push_back(open_.top().second);
  if (batch.empty()) return State::exhausted;

  harvests_.resize((batch.size() + nodes_per_task - 1) / nodes_per_task);
  harness::for_each_index(harvests_.size(), jobs, [&](std::size_t task) {
    Harvest& harvest = harvests_[task];
    harvest.nodes.clear();
    harvest.frames = 0;
    const std::size_t end = std::min(batch.size(), (task + 1) * nodes_per_task);
    for (std::size_t i = task * nodes_per_task; i < end; ++i) {
      for (const sim::Pad pad : search_pads) follow(batch[i], pad, harvest);
    }
  });

  for (const Harvest& harvest : harvests_) frames_simulated_ += harvest.frames;
  for (const Harvest& harvest : harvests_) {
    for (const Node& node : harvest.nodes) {
      if (const State state = admit(node); state != State::running) return state;
    }
  }
  return State::running;
}

// Holds `pad` until the player enters a new cell. A flight may cross cells that others have seen,
// because the longest jump differs from a shorter one only at its end.
void Search::follow(std::uint32_t from, sim::Pad pad, Harvest& harvest) const {
  const Node& parent = nodes_[from];
  const bool is_press = pad != parent.player.buttons;
  const Cell home = grid_.cell_of(parent.player);
  const sim::Pads pads{pad};
  sim::World world{.frame = parent.frame, .player_count = 1, .players = {parent.player}};
  const sim::Player& player = world.players[0];

  for (std::uint32_t held = 1, next_look = grain_.air_stride; held <= longest_hold; ++held) {
    const sim::Point before{player.x, player.y};
    sim::tick(world, rules_, pads);
    ++harvest.frames;
    // A death leads only to the start again.
    if (player.status == sim::Status::dead) return;
    const bool is_playing = player.status == sim::Status::playing;
    const bool is_flying = !can_take_off(player);
    if (is_playing && is_flying && held < next_look) continue;

    const Cell cell = grid_.cell_of(player);
    if (is_playing && cell == home && before != sim::Point{player.x, player.y}) continue;
    if (!is_playing || !has_seen(cell)) {
      harvest.nodes.push_back({player, from, world.frame, parent.presses + (is_press ? 1 : 0)});
      return;
    }
    if (!is_flying || grain_.is_exact()) return;
    next_look = held + frames_between_looks;
  }
}

bool Search::has_seen(const Cell& cell) const {
  // Only a proof must rule out a collision of hashes, which costs another cache miss.
  return seen_.contains(cell.hash(), [&](std::uint32_t index) {
    return !grain_.is_exact() || grid_.cell_of(nodes_[index].player) == cell;
  });
}

Search::State Search::admit(const Node& node) {
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  if (node.player.status == sim::Status::won) {
    nodes_.push_back(node);
    best_ = index;
    best_distance_ = 0;
    return State::won;
  }
  const std::size_t place = map_.place_of({node.player.x, node.player.y});
  const std::uint32_t distance = map_.distance(place);
  const Cell cell = grid_.cell_of(node.player);
  if (distance == GoalMap::cut_off || has_seen(cell)) return State::running;

  nodes_.push_back(node);
  seen_.add(cell.hash(), index);
  const std::uint32_t earlier = arrivals_[2 * place + (node.player.on_ground ? 1 : 0)]++;
  if (earlier == 0) last_discovery_ = index;
  open_.emplace(node.frame * cost_per_frame + node.presses * cost_per_press +
                    distance * cost_per_tile_short + earlier * cost_per_earlier_arrival,
                index);
  if (distance < best_distance_) {
    best_ = index;
    best_distance_ = distance;
  }
  return nodes_.size() < max_nodes_ ? State::running : State::full;
}

Attempt Search::best() const {
  Inputs inputs;
  for (std::uint32_t at = best_; at != 0; at = nodes_[at].parent) {
    const Node& node = nodes_[at];
    append(inputs, {node.player.buttons}, node.frame - nodes_[node.parent].frame);
  }
  std::ranges::reverse(inputs);
  return {inputs, {nodes_[best_].player.x, nodes_[best_].player.y}, best_distance_};
}

}  // namespace framelock::workbench
