#include "tools/search/reuse/reuse.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "tools/base/error.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/search/repair/repair.h"
#include "tools/search/repair/retimer.h"
#include "tools/search/reuse/forecast.h"
#include "tools/search/same_game.h"

namespace framelock::search {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_replays_retimed = 3;

// Any winning timing will do, so the first shape that follows the golden is moved to the front.
std::vector<Beam::Shape> route_shapes() {
  std::vector shapes(beam_shapes.begin(), beam_shapes.end());
  const auto guided = std::ranges::find(shapes, true, &Beam::Shape::is_guided);
  std::rotate(shapes.begin(), guided, guided + 1);
  return shapes;
}

// Such a replay's golden says little of what its inputs alone will do.
bool changes_the_game(const formats::Replay& replay) {
  bool has_set = false;
  replay.for_each_step(
      [&](const formats::Step& step) { has_set |= std::holds_alternative<formats::Set>(step); });
  return has_set || !replay.scenario.keys.empty();
}

// Keeps the first win, or else the first loss.
class RouteFinder {
 public:
  RouteFinder(const machines::GamePointer& game, const ReuseOptions& options,
              machines::Playhead* spare = nullptr)
      : game_(game), options_(options), spare_(spare) {}

  bool wins_as_it_is(const formats::Replay& replay) {
    return wins(replay, untraced(inputs_for(*game_, replay)), /*is_retimed=*/false);
  }

  // It may spend one of so many equal parts of the frames that are left for retiming.
  bool wins_retimed(const formats::Replay& replay, std::uint64_t parts) try {
    const std::vector<formats::Step> marked = inputs_for(*game_, replay);
    if (std::ranges::none_of(marked, is_hold)) return false;
    if (result_ && result_->replay == replay.path) result_->is_retimed = true;
    const std::vector<formats::Step> steps = untraced(marked);
    Retimer retimer(game_, replay.path, steps, hold_ends(marked, old_path_of(replay.path)),
                    options_.budget);
    const Retimer::Options aim{.make_scorer = route_scorer(options_.goal),
                               .stops_at_a_score = true,
                               .most_frames = retiming_frames_left_ / parts};
    const bool has_won = std::ranges::any_of(route_shapes(), [&](const Beam::Shape& shape) {
      const auto best = options_.budget.has_time() ? retimer.run(shape, aim) : std::nullopt;
      return best && best->score != 0 &&
             wins(replay, retimed(steps, best->frames), /*is_retimed=*/true);
    });
    frames_played_ += retimer.frames_played();
    retiming_frames_left_ -= std::min(retiming_frames_left_, retimer.frames_played());
    return has_won;
  } catch (const machines::Fault&) {
    return false;
  }

  std::optional<Reuse> result() {
    if (result_) result_->frames_played = frames_played_;
    return result_;
  }

 private:
  // The goal counts frames from the game's start, wherever the replay's trace began.
  static std::vector<formats::Step> untraced(std::vector<formats::Step> steps) {
    return without_steps<formats::TraceFromHere>(std::move(steps));
  }

  static std::vector<sim::Point> old_path_of(const fs::path& replay) try {
    return golden_feet(replay);
  } catch (const InputError&) {
    return {};
  }

  bool wins(const formats::Replay& replay, std::span<const formats::Step> steps, bool is_retimed) {
    // A console is slow to make. A machine that looks ahead must be made with its inputs.
    std::optional<machines::Playhead> fresh;
    const bool has_spare = spare_ != nullptr && spare_->frame() == 0 &&
                           spare_->machine().as<machines::Lookahead>() == nullptr;
    Trial trial = try_route(has_spare ? *spare_ : fresh.emplace(game_, formats::source_of(steps)),
                            options_.goal, steps, replay.path);
    frames_played_ += count_frames(trial.inputs);
    const bool has_won = trial.has_won();
    if (has_won || !result_)
      result_ = {replay.path, std::move(trial), is_retimed, changes_the_game(replay)};
    return has_won;
  }

  const machines::GamePointer& game_;
  const ReuseOptions& options_;
  machines::Playhead* spare_;  // may be null
  std::uint64_t retiming_frames_left_ = options_.retiming_frames;
  std::uint64_t frames_played_ = 0;
  std::optional<Reuse> result_;
};

}  // namespace

Reuse reuse_replay(const machines::GamePointer& game, const formats::Replay& replay,
                   const ReuseOptions& options) {
  check_can_search(game->traits(), "solve");
  RouteFinder finder(game, options);
  if (!finder.wins_as_it_is(replay)) finder.wins_retimed(replay, 1);
  return finder.result().value();
}

std::optional<Reuse> reuse_any(const machines::GamePointer& game, machines::Playhead& start,
                               std::span<const fs::path> replays, const ReuseOptions& options) {
  const Goal goal(start, options.goal);
  RouteFinder finder(game, options, &start);
  // A replay with a mistake wins nothing here, since its own test says what is wrong.
  const auto passes_on = [&](const fs::path& path, const auto& test) {
    try {
      return test(machines::load_replay(path));
    } catch (const InputError& error) {
      if (error.file() == game->traits().file) throw;
      return false;
    }
  };
  const auto wins_as_it_is = [&](const fs::path& path) {
    return passes_on(path, [&](const auto& replay) { return finder.wins_as_it_is(replay); });
  };

  // A likely winner is played at once, which saves reading the goldens after it.
  std::vector<fs::path> likely, doubtful, unlikely, unread;
  const auto wins_as_forecast = [&](const fs::path& path) {
    const bool is_plain = !passes_on(path, changes_the_game);
    (is_plain ? likely : doubtful).push_back(path);
    return is_plain && wins_as_it_is(path);
  };
  for (const fs::path& path : replays) {
    if (!ends_in_win(path, goal, start.columns())) {
      unread.push_back(path);
    } else if (wins_as_forecast(path)) {
      return finder.result();
    }
  }
  for (const fs::path& path : unread) {
    const Forecast expected = forecast(path, goal, start.columns());
    if (expected != Forecast::wins) {
      (expected == Forecast::loses ? unlikely : doubtful).push_back(path);
    } else if (wins_as_forecast(path)) {
      return finder.result();
    }
  }
  if (std::ranges::any_of(doubtful, wins_as_it_is)) return finder.result();

  likely.insert(likely.end(), doubtful.begin(), doubtful.end());
  likely.resize(std::min(likely.size(), most_replays_retimed));
  for (const fs::path& path : likely) {
    const std::uint64_t parts = &path == &likely.back() ? 1 : 2;
    if (passes_on(path, [&](const auto& replay) { return finder.wins_retimed(replay, parts); }))
      return finder.result();
  }
  for (const fs::path& path : unlikely) {
    if (wins_as_it_is(path)) break;
  }
  return finder.result();
}

}  // namespace framelock::search
