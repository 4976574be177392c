#include "tools/search/grow/explore.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "tools/base/parallel.h"
#include "tools/search/random.h"

namespace framelock::search {
namespace {

// This is fixed, since a run sees only what the rounds before its own have found.
constexpr std::size_t explorations_per_round = 16;
constexpr std::uint32_t shortest_exploration = 30;  // frames
constexpr std::uint32_t longest_exploration = 150;
// This bounds the inputs that must be shrunk.
constexpr std::uint32_t furthest_waypoint = 1800;
// A hang is known only after seconds of a busy console.
constexpr std::uint32_t frames_per_hang = 1000;
constexpr std::size_t most_failures = 10;
constexpr std::int32_t pixels_per_patch = 16;

// A patch of ground belongs to a replay, as the same x and y may lie in different rooms.
using Patch = std::tuple<const machines::Playable*, std::int32_t, std::int32_t>;

struct RandomRun {
  std::shared_ptr<const Waypoint> from;
  Inputs inputs;

  // The rest are its results.
  std::map<std::size_t, std::uint32_t> new_lines = {};  // each with its frame
  std::vector<observe::LinesRun::BranchWay> new_ways = {};
  std::set<Patch> new_patches = {};
  // These are its last states with something new. Each has frame 0 if there was none.
  machines::Bookmark at_new_code = {};
  machines::Bookmark at_new_patch = {};
  std::optional<GameFailure> failure = {};
};

// Hands out waypoints, favouring those that have been tried least.
class WaypointPool {
 public:
  explicit WaypointPool(std::size_t capacity) : capacity_(capacity) {}

  bool empty() const { return entries_.empty(); }

  // When it is full, the most tried gives way.
  void add(Waypoint waypoint) {
    Entry entry{std::make_shared<const Waypoint>(std::move(waypoint))};
    if (entries_.size() < capacity_) {
      entries_.push_back(std::move(entry));
    } else if (!empty()) {
      *std::ranges::max_element(entries_, {}, &Entry::tries) = std::move(entry);
    }
  }

  std::shared_ptr<const Waypoint> pick(Random& random) {
    constexpr int extra_draws = 3;
    Entry* best = &entries_[random.roll(entries_.size())];
    for (int i = 0; i < extra_draws; ++i) {
      Entry& other = entries_[random.roll(entries_.size())];
      if (other.tries < best->tries) best = &other;
    }
    ++best->tries;
    return best->waypoint;
  }

 private:
  struct Entry {
    std::shared_ptr<const Waypoint> waypoint;
    std::uint32_t tries = 0;
  };

  std::size_t capacity_;
  std::vector<Entry> entries_;
};

class Explorer {
 public:
  Explorer(Prober& prober, std::span<const Moment> moments, observe::LinesRun known,
           const ExploreOptions& options)
      : prober_(prober),
        options_(options),
        known_(std::move(known)),
        random_(options.seed),
        played_(moments.size()),
        reached_(options.most_waypoints) {
    for (const Moment& moment : moments) played_.add({&moment});
  }

  Exploration run(std::size_t line_count) && {
    const std::size_t lines_before = known_.lines.size();
    while (result_.frames < options_.frames && known_.lines.size() < line_count &&
           options_.budget.has_time()) {
      options_.on_progress(result_.frames, known_.lines.size() - lines_before);
      std::vector<RandomRun> runs = plan_round();
      for_each_index(runs.size(), options_.budget.jobs, [&](std::size_t i) { play(runs[i]); });
      for (RandomRun& each : runs) merge(each);
    }
    return std::move(result_);
  }

 private:
  std::vector<RandomRun> plan_round() {
    std::vector<RandomRun> runs;
    std::uint64_t left = options_.frames - result_.frames;
    while (runs.size() < explorations_per_round && left > 0) {
      auto from = (reached_.empty() || random_.roll(2) == 0 ? played_ : reached_).pick(random_);
      const auto frames = static_cast<std::uint32_t>(std::min<std::uint64_t>(
          shortest_exploration + random_.roll(longest_exploration - shortest_exploration), left));
      left -= frames;
      Inputs inputs = random_inputs(random_, from->game()->traits(), frames);
      runs.push_back({std::move(from), std::move(inputs)});
    }
    return runs;
  }

  void play(RandomRun& run) const {
    const auto on_frame = [&](const machines::Playhead& playhead, std::uint32_t frames,
                              const observe::LinesRun& code) {
      const std::size_t news_before = run.new_lines.size() + run.new_ways.size();
      for (const auto& [line, frame] : code.lines) {
        if (!known_.lines.contains(line)) run.new_lines.emplace(line, frames);
      }
      for (const observe::LinesRun::BranchWay& way : code.branch_ways) {
        if (!known_.branch_ways.contains(way)) run.new_ways.push_back(way);
      }
      const machines::Pose pose = playhead.pose();
      const std::int32_t side = pixels_per_patch * playhead.traits().pose_scale;
      const Patch patch{run.from->moment->replay, pose.x / side, pose.y / side};
      if (run.new_lines.size() + run.new_ways.size() > news_before) {
        run.at_new_code = compact_bookmark(playhead);
      } else if (!patches_.contains(patch) && run.new_patches.insert(patch).second) {
        run.at_new_patch = compact_bookmark(playhead);
      }
      return true;
    };
    run.failure = prober_.play(run.from->game(), run.from->mark(), run.inputs, on_frame);
  }

  // An earlier run of the same round may have found the same.
  void merge(RandomRun& run) {
    LineSet lines;
    std::uint32_t last_frame = 0;
    for (const auto& [line, frame] : run.new_lines) {
      if (!known_.lines.emplace(line, 0).second) continue;
      lines.insert(line);
      last_frame = std::max(last_frame, frame);
    }
    if (add_all(known_.branch_ways, run.new_ways) || !lines.empty()) keep(run, run.at_new_code);
    if (add_all(patches_, run.new_patches)) keep(run, run.at_new_patch);
    if (!lines.empty()) {
      last_frame += frames_run_ahead(*run.from->game());
      result_.discoveries.push_back(
          {run.from, first_frames(run.inputs, last_frame), std::move(lines)});
    }

    const std::optional<GameFailure>& failure = run.failure;
    result_.frames += failure ? failure->frames : count_frames(run.inputs);
    if (!failure) return;
    if (failure->kind == GameFailure::Kind::hang) result_.frames += frames_per_hang;
    if (failures_.size() < most_failures && failures_.insert(failure->what).second)
      result_.discoveries.push_back(
          {run.from, first_frames(run.inputs, failure->frames), {}, failure});
  }

  // Returns whether any was new.
  static bool add_all(auto& known, const auto& found) {
    const std::size_t before = known.size();
    known.insert(found.begin(), found.end());
    return known.size() > before;
  }

  void keep(const RandomRun& run, machines::Bookmark& mark) {
    const Waypoint& from = *run.from;
    if (mark.frame == 0 || mark.frame - from.moment->mark.frame > furthest_waypoint) return;
    const Inputs inputs =
        joined(from.inputs, first_frames(run.inputs, mark.frame - from.mark().frame));
    reached_.add({from.moment, inputs, std::move(mark)});
  }

  Prober& prober_;
  const ExploreOptions& options_;
  observe::LinesRun known_;
  std::set<Patch> patches_;
  std::set<std::string> failures_;
  Random random_;
  WaypointPool played_;   // by the replays
  WaypointPool reached_;  // by earlier runs
  Exploration result_;
};

}  // namespace

Exploration explore(Prober& prober, std::span<const Moment> moments, observe::LinesRun known,
                    std::size_t line_count, const ExploreOptions& options) {
  if (moments.empty()) return {};
  return Explorer(prober, moments, std::move(known), options).run(line_count);
}

}  // namespace framelock::search
