#include "tools/search/solve/search.h"

#include <algorithm>
#include <bit>

#include "tools/base/parallel.h"

namespace framelock::search {
using machines::Playhead;
using machines::Pose;
namespace {

// A state's priority is a sum of these, and the lowest goes first.
constexpr std::uint32_t cost_per_frame = 1;
constexpr std::uint32_t cost_per_press = 3;
constexpr std::uint32_t cost_per_tile_short = 10;
constexpr std::uint32_t cost_per_earlier_arrival = 1;

constexpr std::uint32_t longest_hold = 240;  // frames
constexpr std::uint32_t frames_between_looks = 8;
constexpr std::size_t tasks_per_batch = 32;
constexpr std::size_t snapshot_block_bytes = 1 << 16;

// Of two pads that do the same, the earlier is kept, so the plainer come first. Only a proof needs
// those with many buttons.
std::vector<sim::Pad> pads_of(const machines::Traits& traits, const Strategy& strategy) {
  const bool needs_all = strategy.resolution.is_exact();
  const int most_buttons = traits.is_slow() ? 2 : 3;
  const std::uint16_t sideways = left_pad.bits | right_pad.bits;
  std::vector<sim::Pad> pads;
  for (std::uint16_t others = 0; others <= sim::Pad::all_buttons; ++others) {
    if ((others & sideways) != 0 || (std::popcount(others) > most_buttons && !needs_all)) continue;
    for (const std::uint16_t way : {std::uint16_t{0}, right_pad.bits, left_pad.bits}) {
      const sim::Pad pad{static_cast<std::uint16_t>(others | way)};
      if (limited_to(strategy.buttons, pad) == pad) pads.push_back(pad);
    }
  }
  return pads;
}

}  // namespace

Search::Search(const Problem& problem, const Strategy& strategy)
    : problem_(problem),
      resolution_(strategy.resolution),
      playheads_(problem.origin),
      state_key_(playheads_.first(), problem.survey, resolution_, strategy.detail),
      pads_(pads_of(problem.origin.game()->traits(), strategy)),
      bytes_used_(3 * sizeof(std::uint32_t) * problem.heuristic.place_count()),
      deadline_(problem.heuristic.goal().deadline()),
      arrivals_(2 * problem.heuristic.place_count()) {
  Playhead& playhead = playheads_.first();
  const Pose pose = state_key_.look(playhead, playhead.pose());
  Expansion start;
  add_candidate(playhead, {.pad = playhead.pads()[0]}, pose, state_key_.cell_of(playhead, pose),
                start);
  // A replay has at least one frame.
  start.candidates[0].is_at_goal = false;
  const std::uint32_t frames_left =
      std::max(deadline_.value_or(0), playhead.frame()) - playhead.frame();
  pace_ = frames_left / std::max<double>(start.candidates[0].estimate.distance, 1);
  admit(start);

  // A task takes about a millisecond, and a batch's snapshots fit in a few megabytes.
  constexpr std::size_t branches_per_task = 1536;
  constexpr std::size_t batch_bytes = 8 << 20;
  nodes_per_task_ =
      std::max<std::size_t>(branches_per_task / pads_.size() / playhead.traits().frame_cost, 1);
  largest_batch_ =
      std::clamp<std::size_t>(batch_bytes / pads_.size() / (start.snapshots.size() + 1), 2,
                              playhead.traits().is_slow() ? 4 : tasks_per_batch * nodes_per_task_);
  // An expansion may hold twice the memory that it needs.
  const std::size_t expansion_bytes =
      2 * largest_batch_ * pads_.size() * problem.budget.state_bytes;
  saves_late_ = expansion_bytes > problem.budget.memory_bytes / 4;
  if (!saves_late_) bytes_used_ += expansion_bytes;
}

Search::State Search::advance() {
  // A batch is small while the search gains ground, and otherwise large to keep threads busy.
  const std::size_t wanted =
      std::min(std::max<std::size_t>((nodes_.size() - best_node_) / 64, 8), largest_batch_);
  std::vector<std::uint32_t> batch;
  for (; batch.size() < wanted && !open_.empty(); open_.pop()) batch.push_back(open_.top().second);
  if (batch.empty()) return State::exhausted;

  expansions_.resize((batch.size() + nodes_per_task_ - 1) / nodes_per_task_);
  for_each_index(expansions_.size(), problem_.budget.jobs, [&](std::size_t task) {
    const auto rest = std::span(batch).subspan(task * nodes_per_task_);
    playheads_.lend([&](Playhead& playhead) {
      expand(playhead, rest.first(std::min(rest.size(), nodes_per_task_)), expansions_[task]);
    });
  });

  for (const Expansion& expansion : expansions_) {
    frames_simulated_ += expansion.frames;
    crashes_ += expansion.crashes;
  }
  for (const Expansion& expansion : expansions_) {
    if (const State state = admit(expansion); state != State::running) return state;
  }
  return State::running;
}

void Search::expand(Playhead& playhead, std::span<const std::uint32_t> batch,
                    Expansion& expansion) const {
  expansion.probes.clear();
  expansion.branches.clear();
  expansion.candidates.clear();
  expansion.snapshots.clear();
  expansion.frames = expansion.crashes = 0;
  for (const std::uint32_t index : batch) add_probes(playhead, index, expansion);

  const bool is_slow = playhead.traits().is_slow();
  playhead.play_branches(expansion.branches, [&](std::size_t i, std::uint32_t frames) {
    // A slow game's batch can take longer than all the time that there is.
    if (is_slow && !problem_.budget.has_time()) return false;
    Probe& probe = expansion.probes[i];
    playhead.resume_at(probe.node.frame, {probe.node.pad});
    bool wants_more = false;
    try {
      wants_more = follow(playhead, probe, frames, expansion);
    } catch (const machines::Fault& fault) {
      if (fault.is_slow) throw;
      ++expansion.crashes;
    }
    expansion.frames += playhead.frame() - std::exchange(probe.node.frame, playhead.frame());
    return wants_more;
  });
}

void Search::add_probes(Playhead& playhead, std::uint32_t parent, Expansion& expansion) const {
  const Node& from = nodes_[parent];
  const std::span snapshot(from.snapshot, from.snapshot_size);
  playhead.go_to(from.frame, {from.pad}, snapshot);
  const Pose start = playhead.pose();
  const StateCell home =
      state_key_.looks_back() ? cells_[parent] : state_key_.cell_of(playhead, start);
  for (const sim::Pad pad : pads_) {
    const auto presses = static_cast<std::uint16_t>(from.presses + (pad != from.pad ? 1 : 0));
    const Node node{.parent = parent, .frame = from.frame, .presses = presses, .pad = pad};
    expansion.probes.push_back(
        {node, start, home, from.frame + resolution_.air_stride, from.frame + longest_hold});
    expansion.branches.push_back({snapshot, {pad}, resolution_.air_stride});
  }
}

// Holds the probe's pad until the player enters a new cell, and returns true if `frames` were too
// few. A flight may cross cells that others have seen, because the longest jump differs from a
// shorter one only at its end.
bool Search::follow(Playhead& playhead, Probe& probe, std::uint32_t frames,
                    Expansion& expansion) const {
  const formats::Hold hold{std::min(frames, probe.last_frame - playhead.frame()), {probe.node.pad}};
  const bool goes_on = playhead.play(hold, [&] {
    const Pose pose = state_key_.look(playhead, probe.last);
    // Only the place matters, and a copy of the whole would wait on the stores that made it.
    const sim::Point before{std::exchange(probe.last.x, pose.x),
                            std::exchange(probe.last.y, pose.y)};
    const bool is_at_goal = problem_.heuristic.goal().is_met(playhead, pose);
    // A death leads only to the start again.
    if (!is_at_goal && pose.status == sim::Status::dead) return false;
    if (!is_at_goal && deadline_ && playhead.frame() >= *deadline_) return false;
    const bool is_flying = !pose.can_take_off;
    if (!is_at_goal && is_flying && playhead.frame() < probe.next_look) return true;

    const StateCell cell = state_key_.cell_of(playhead, pose);
    const bool is_getting_on = before != sim::Point{pose.x, pose.y} || state_key_.may_wait();
    if (!is_at_goal && cell == probe.home && is_getting_on) return true;
    if (is_at_goal || !has_seen(cell, playhead.frame())) {
      add_candidate(playhead, probe.node, pose, cell, expansion);
      return false;
    }
    probe.next_look = playhead.frame() + frames_between_looks;
    return is_flying && !resolution_.is_exact();
  });
  return goes_on && playhead.frame() < probe.last_frame;
}

void Search::add_candidate(Playhead& playhead, const Node& node, const Pose& pose,
                           const StateCell& cell, Expansion& expansion) const {
  const std::size_t begin = expansion.snapshots.size();
  if (!saves_late_) playhead.machine().save(expansion.snapshots);
  Candidate& candidate = expansion.candidates.emplace_back(
      Candidate{node,
                cell,
                problem_.heuristic.estimate(playhead, pose),
                {pose.x, pose.y},
                pose.on_ground,
                problem_.heuristic.goal().is_met(playhead, pose)});
  candidate.node.frame = playhead.frame();
  candidate.node.snapshot_size = static_cast<std::uint32_t>(expansion.snapshots.size() - begin);
}

// Against a deadline, an earlier arrival is worth following again.
bool Search::has_seen(const StateCell& cell, std::uint32_t frame) const {
  // Only a proof must rule out a collision of hashes, which costs another cache miss.
  return seen_.contains(cell.hash(), [&](std::uint32_t index) {
    return (!resolution_.is_exact() || cells_[index] == cell) &&
           (!deadline_ || nodes_[index].frame <= frame);
  });
}

std::uint32_t Search::priority_of(const Node& node, std::uint32_t distance,
                                  std::uint32_t earlier) const {
  const std::uint32_t past = node.frame * cost_per_frame + earlier * cost_per_earlier_arrival;
  if (!deadline_) return past + node.presses * cost_per_press + distance * cost_per_tile_short;
  // The tighter the deadline, the less a state that has fallen behind is worth for being near.
  return past + static_cast<std::uint32_t>(distance * std::min<double>(pace_, cost_per_tile_short));
}

machines::Bytes Search::replay_to(const Node& node) {
  const Node& parent = nodes_[node.parent];
  Playhead& playhead = playheads_.first();
  playhead.go_to(parent.frame, {parent.pad}, {parent.snapshot, parent.snapshot_size});
  playhead.play({node.frame - parent.frame, {node.pad}});
  return playhead.bookmark().snapshot;
}

Search::State Search::admit(const Expansion& expansion) {
  const std::uint8_t* snapshot = expansion.snapshots.data();
  for (const Candidate& candidate : expansion.candidates) {
    if (const State state = admit(candidate, snapshot); state != State::running) return state;
    snapshot += candidate.node.snapshot_size;
  }
  return State::running;
}

Search::State Search::admit(const Candidate& candidate, const std::uint8_t* snapshot) {
  const auto index = static_cast<std::uint32_t>(nodes_.size());
  const auto [place, distance, tiles_short] = candidate.estimate;
  if (!candidate.is_at_goal &&
      (distance == GoalMap::cut_off || has_seen(candidate.cell, candidate.node.frame))) {
    return State::running;
  }
  Node& node = nodes_.emplace_back(candidate.node);
  const std::uint32_t earlier = arrivals_[2 * place + (candidate.is_on_ground ? 1 : 0)]++;
  if (earlier == 0) last_discovery_ = index;
  const bool is_further =
      earlier == 0 && !problem_.heuristic.knows_the_way() && tiles_short == best_.tiles_short;
  if (candidate.is_at_goal || tiles_short < best_.tiles_short || is_further) {
    best_node_ = index;
    best_ = {{}, candidate.feet, candidate.is_at_goal ? 0 : tiles_short};
  }
  if (candidate.is_at_goal) return State::won;

  const machines::Bytes late = saves_late_ ? replay_to(node) : machines::Bytes();
  if (saves_late_) {
    snapshot = late.data();
    node.snapshot_size = static_cast<std::uint32_t>(late.size());
  }
  if (snapshots_.empty() ||
      snapshots_.back().capacity() - snapshots_.back().size() < node.snapshot_size) {
    snapshots_.emplace_back().reserve(
        node.snapshot_size > snapshot_block_bytes / 16 ? node.snapshot_size : snapshot_block_bytes);
  }
  machines::Bytes& block = snapshots_.back();
  node.snapshot = &*block.insert(block.end(), snapshot, snapshot + node.snapshot_size);
  if (keeps_cells()) cells_.push_back(candidate.cell);
  seen_.add(candidate.cell.hash(), index);
  open_.emplace(priority_of(node, distance, earlier), index);
  // The queue holds three times its size while it doubles, and the fourth pays for the deque.
  bytes_used_ += sizeof(Node) + node.snapshot_size + node.snapshot_size / 16 + SeenSet::peak_bytes +
                 4 * sizeof(QueueEntry) + (keeps_cells() ? sizeof(StateCell) : 0);
  return bytes_used_ < problem_.budget.memory_bytes ? State::running : State::full;
}

Attempt Search::best() const {
  Attempt attempt = best_;
  for (std::uint32_t at = best_node_; at != 0; at = nodes_[at].parent) {
    const Node& node = nodes_[at];
    append(attempt.inputs, {node.pad}, node.frame - nodes_[node.parent].frame);
  }
  std::ranges::reverse(attempt.inputs);
  return attempt;
}

}  // namespace framelock::search
