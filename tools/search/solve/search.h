#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "tools/search/budget.h"
#include "tools/search/inputs.h"
#include "tools/search/playhead_pool.h"
#include "tools/search/seen_set.h"
#include "tools/search/solve/heuristic.h"
#include "tools/search/state_key.h"

namespace framelock::search {

// Holds a route through the level, as far as it goes.
struct Attempt {
  Inputs inputs;
  sim::Point feet;                               // at its end, in the pose's unit
  std::uint32_t tiles_short = GoalMap::cut_off;  // of a goal
};

// Every pass of a search shares this.
struct Problem {
  const Origin& origin;
  const Survey& survey;
  const Heuristic& heuristic;
  const StateBudget& budget;
};

// Says what one pass presses, and which states it treats as alike.
struct Strategy {
  Resolution resolution;
  sim::Pad buttons;
  StateKey::Detail detail;
};

// Searches best first at one resolution. It favours states that are near the goal, early, and in
// places that few have reached, so it leaves a dead end once that has filled up.
class Search {
 public:
  enum class State : std::uint8_t { running, won, exhausted, full };

  Search(const Problem& problem, const Strategy& strategy);

  // Expands one batch of states. Threads only read, and what they find is merged in a fixed order,
  // so their number changes nothing but the speed.
  State advance();

  Attempt best() const;
  std::uint32_t tiles_short() const { return best_.tiles_short; }
  std::uint64_t frames_simulated() const { return frames_simulated_; }
  std::uint64_t crashes() const { return crashes_; }
  std::size_t state_count() const { return nodes_.size(); }
  // Returns the number of states added since the search last reached a new place.
  std::size_t states_since_discovery() const { return nodes_.size() - last_discovery_; }

 private:
  // A node is reached from its parent by holding `pad`.
  struct Node {
    const std::uint8_t* snapshot = nullptr;
    std::uint32_t snapshot_size = 0;
    std::uint32_t parent = 0;
    std::uint32_t frame = 0;
    std::uint16_t presses = 0;  // changes of buttons on the way
    sim::Pad pad;
  };

  struct Candidate {
    Node node;  // its snapshot is the next in its expansion
    StateCell cell;
    Heuristic::Estimate estimate;
    sim::Point feet;
    bool is_on_ground = false;
    bool is_at_goal = false;
  };

  // Tracks a pad that is being held from a node.
  struct Probe {
    Node node;
    machines::Pose last;
    StateCell home;               // the parent's
    std::uint32_t next_look = 0;  // a frame
    std::uint32_t last_frame = 0;
  };

  // Holds what one thread found, on cache lines of its own.
  struct alignas(64) Expansion {
    std::vector<Probe> probes;
    std::vector<machines::Branch> branches;  // one for each probe
    std::vector<Candidate> candidates;
    machines::Bytes snapshots;
    std::uint64_t frames = 0;
    std::uint64_t crashes = 0;
  };

  void expand(machines::Playhead& playhead, std::span<const std::uint32_t> batch,
              Expansion& expansion) const;
  void add_probes(machines::Playhead& playhead, std::uint32_t parent, Expansion& expansion) const;
  bool follow(machines::Playhead& playhead, Probe& probe, std::uint32_t frames,
              Expansion& expansion) const;
  void add_candidate(machines::Playhead& playhead, const Node& node, const machines::Pose& pose,
                     const StateCell& cell, Expansion& expansion) const;
  bool keeps_cells() const { return resolution_.is_exact() || state_key_.looks_back(); }
  bool has_seen(const StateCell& cell, std::uint32_t frame) const;
  std::uint32_t priority_of(const Node& node, std::uint32_t distance, std::uint32_t earlier) const;
  machines::Bytes replay_to(const Node& node);
  State admit(const Expansion& expansion);
  State admit(const Candidate& candidate, const std::uint8_t* snapshot);

  Problem problem_;
  Resolution resolution_;
  PlayheadPool playheads_;
  StateKey state_key_;
  std::vector<sim::Pad> pads_;
  std::size_t nodes_per_task_;
  std::size_t largest_batch_;
  bool saves_late_ = false;  // a batch's snapshots would not fit, so those kept are played again
  std::size_t bytes_used_;
  std::optional<std::uint32_t> deadline_;
  double pace_ = 0;  // the frames for each tile that would just meet the deadline

  std::deque<Node> nodes_;
  std::deque<machines::Bytes> snapshots_;  // many to a block, which never grows
  std::deque<StateCell> cells_;            // of each node, if `keeps_cells`
  SeenSet seen_;
  using QueueEntry = std::pair<std::uint32_t, std::uint32_t>;  // a priority, and a node
  std::priority_queue<QueueEntry, std::vector<QueueEntry>, std::greater<>> open_;
  std::vector<std::uint32_t> arrivals_;  // for each place: in the air, then on the ground
  std::vector<Expansion> expansions_;

  std::uint32_t last_discovery_ = 0;  // nodes
  std::uint32_t best_node_ = 0;
  Attempt best_;  // with no inputs
  std::uint64_t frames_simulated_ = 0;
  std::uint64_t crashes_ = 0;
};

}  // namespace framelock::search
