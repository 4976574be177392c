#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "sim/rules.h"
#include "sim/world.h"
#include "tools/workbench/grain.h"
#include "tools/workbench/inputs.h"
#include "tools/workbench/seen_set.h"
#include "tools/workbench/solve/goal_map.h"

namespace framelock::workbench {

// A way through the level, as far as it goes.
struct Attempt {
  Inputs inputs;
  sim::Point feet;                               // at its end
  std::uint32_t tiles_short = GoalMap::cut_off;  // of a goal
};

// A best-first search at one grain. It favours states that are near the goal, early, and in places
// that few have reached, so a dead end fills up and the search spills out of it.
class Search {
 public:
  enum class State : std::uint8_t { running, won, exhausted, full };

  Search(const sim::Rules& rules, const GoalMap& map, const Grain& grain, std::size_t memory_bytes);

  // Expands one batch of states. Threads only read, and what they find is merged in a fixed order,
  // so `jobs` changes nothing but the speed.
  State advance(int jobs);

  Attempt best() const;
  std::uint32_t tiles_short() const { return best_distance_; }
  std::uint64_t frames_simulated() const { return frames_simulated_; }
  std::size_t state_count() const { return nodes_.size(); }
  // Since the search last reached a place that it had not.
  std::size_t states_since_discovery() const { return nodes_.size() - last_discovery_; }

 private:
  // Reached from its parent by holding `player.buttons`.
  struct Node {
    sim::Player player;
    std::uint32_t parent = 0;
    std::uint32_t frame = 0;
    std::uint32_t presses = 0;  // changes of buttons on the way
  };

  // What one thread found. It has cache lines of its own.
  struct alignas(64) Harvest {
    std::vector<Node> nodes;
    std::uint64_t frames = 0;
  };

  void follow(std::uint32_t from, sim::Pad pad, Harvest& harvest) const;
  bool has_seen(const Cell& cell) const;
  State admit(const Node& node);

  const sim::Rules& rules_;
  const GoalMap& map_;
  Grain grain_;
  Grid grid_;
  std::size_t max_nodes_;

  std::deque<Node> nodes_;
  SeenSet seen_;
  using Ticket = std::pair<std::uint32_t, std::uint32_t>;  // a priority, and a node
  std::priority_queue<Ticket, std::vector<Ticket>, std::greater<>> open_;
  std::vector<std::uint32_t> arrivals_;  // for each place: in the air, then on the ground
  std::vector<Harvest> harvests_;

  std::uint32_t last_discovery_ = 0;  // nodes
  std::uint32_t best_ = 0;
  std::uint32_t best_distance_ = GoalMap::cut_off;
  std::uint64_t frames_simulated_ = 0;
};

}  // namespace framelock::workbench
