#include "tools/search/grow/grow.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/replay_text.h"
#include "tools/search/grow/compose.h"
#include "tools/search/grow/names.h"
#include "tools/search/lines/suite_lines.h"

namespace framelock::search {
using machines::Playable;
namespace {

constexpr std::size_t most_moments = 512;
constexpr std::size_t most_moments_of_a_replay = 128;

// A replay that cannot be played is no place to start from, and its own test says why.
bool can_play(const Playable& playable) try {
  const formats::Replay& replay = playable.replay;
  machines::Playhead(playable.game).check_lines(replay.for_each_step, replay.path);
  return true;
} catch (const InputError&) {
  return false;
} catch (const machines::Fault&) {
  return false;
}

class Grower {
 public:
  Grower(std::span<const Playable> replays, const GrowthOptions& options)
      : replays_(replays),
        options_(options),
        build_(replays.front().game),
        table_(build_.lines(options.scope.with_libraries)),
        budget_(options.budget, std::ranges::max(replays, {},
                                                 [](const Playable& each) {
                                                   return each.game->traits().player_count;
                                                 })
                                    .game),
        prober_(replays, table_) {}

  Growth run() && {
    const std::size_t excluded = take_excluded_as_known();
    take_played_as_known();
    // Half of the states that fit are moments, and half are waypoints.
    const std::size_t room = budget_.memory_bytes / budget_.state_bytes / 2;
    collect_moments(std::min(room, most_moments));
    const auto show = [&](std::uint64_t frames, std::size_t new_lines) {
      options_.on_progress(
          fmt::format("searching {}/{}, {} new", frames, options_.frames, new_lines));
    };
    const Exploration found = explore(
        prober_, moments_, known_, table_.lines.size(),
        {options_.seed, options_.frames, room, {0, budget_.jobs, options_.may_explore}, show});

    Growth growth{{}, table_.lines.size() - excluded, known_.lines.size() - excluded, found.frames};
    const std::vector<Composed> composed = compose_all(found.discoveries);
    // A replay may run more than it was made for, and leave a later one nothing to add.
    LineSet run = lines_of(known_);
    for (const Composed& each : composed) {
      LineSet new_lines = without(each.lines, run);
      if (!each.discovery->failure && new_lines.empty()) continue;
      growth.replays.push_back(replay_of(each, new_lines, run));
      run.merge(new_lines);
    }
    return growth;
  }

 private:
  struct Composed {
    const Discovery* discovery = nullptr;
    std::vector<formats::Step> steps = {};
    LineSet lines = {};  // none for a failure
  };

  // Returns the number of excluded lines.
  std::size_t take_excluded_as_known() {
    std::vector<bool> is_excluded;
    for (const std::string& file : table_.files) {
      const std::filesystem::path path = real_path(build_.sources().path_of(file));
      is_excluded.push_back(std::ranges::any_of(options_.scope.excluded, [&](const auto& place) {
        return is_within(path, real_path(place));
      }));
    }
    for (std::size_t line = 0; line < table_.lines.size(); ++line) {
      if (is_excluded[table_.lines[line].file]) known_.lines[line] = 0;
    }
    return known_.lines.size();
  }

  void take_played_as_known() {
    const auto take = [&](const PlayedLines& played) {
      if (played.error) throw InputError(*played.error);
      for (const observe::LinesRun& run : played.by_seat) {
        known_.lines.insert(run.lines.begin(), run.lines.end());
        known_.branch_ways.insert(run.branch_ways.begin(), run.branch_ways.end());
      }
    };
    play_for_lines(
        replays_, [&](std::size_t) -> const symbols::LineTable& { return table_; },
        {.jobs = budget_.jobs, .on_progress = options_.on_progress}, take);
  }

  void collect_moments(std::size_t most) {
    const std::size_t count = replays_.size();
    const std::size_t each = std::clamp<std::size_t>(most / count, 1, most_moments_of_a_replay);
    const std::size_t stride = (count + most - 1) / most;
    std::vector<std::vector<Moment>> taken((count + stride - 1) / stride);
    verify::for_each_with_progress(
        "taking snapshots", taken.size(), budget_.jobs, options_.on_progress,
        [&](std::size_t i) { taken[i] = take_moments(replays_[i * stride], each); });
    for (std::vector<Moment>& some : taken) std::ranges::move(some, std::back_inserter(moments_));
  }

  std::vector<Composed> compose_all(std::span<const Discovery> discoveries) {
    std::vector<Composed> all(discoveries.size());
    const auto compose_one = [&](std::size_t i) {
      const Discovery& discovery = discoveries[i];
      const Playable* const replay = discovery.from->moment->replay;
      const Moment& start = *std::ranges::find(moments_, replay, &Moment::replay);
      all[i] = {&discovery, compose(prober_, discovery, start, budget_)};
      if (!discovery.failure) all[i].lines = lines_run_by(*replay, all[i].steps, table_);
    };
    verify::for_each_with_progress("shrinking", all.size(), budget_.jobs, options_.on_progress,
                                   compose_one);
    return all;
  }

  GrownReplay replay_of(const Composed& composed, const LineSet& new_lines,
                        const LineSet& old_lines) const {
    const formats::Replay& source = composed.discovery->from->moment->replay->replay;
    GrownReplay grown{.draft = {source.scenario}, .new_lines = new_lines};
    std::vector<std::string>& text = grown.draft.opening_lines;
    if (const auto& failure = composed.discovery->failure) {
      grown.name = name_for(*failure);
      grown.failure = failure->what;
      grown.draft.comment = fmt::format("Found by framelock coverage --grow: {}.", failure->what);
    } else {
      grown.name = name_for(new_lines, old_lines, table_);
      grown.draft.comment = fmt::format("Found by framelock coverage --grow, onward from {}.",
                                        source.path.filename().string());
      text.emplace_back("# It was the first replay to run:");
      for (const std::string& place : list_lines(new_lines, table_, build_.sources()))
        text.push_back("#   " + place);
    }
    for (const formats::Step& step : composed.steps)
      text.push_back(format_step(step, source.scenario.player_count));
    return grown;
  }

  std::span<const Playable> replays_;
  const GrowthOptions& options_;
  observe::Build build_;
  const symbols::LineTable& table_;
  StateBudget budget_;
  Prober prober_;
  observe::LinesRun known_;
  std::vector<Moment> moments_;
};

}  // namespace

Growth grow(std::span<const Playable> replays, const GrowthOptions& options) {
  std::vector<Playable> playable;
  std::ranges::copy_if(replays, std::back_inserter(playable), can_play);
  return playable.empty() ? Growth() : Grower(playable, options).run();
}

}  // namespace framelock::search
