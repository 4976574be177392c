#include "tools/search/lines/suite_lines.h"

#include <mutex>
#include <set>

#include "tools/observe/build.h"

namespace framelock::search {
namespace {

void fill_in(PlayedLines& played, const machines::Playable& playable,
             const symbols::LineTable& table, int player) try {
  std::optional<std::size_t> only_seat;
  if (player != 0) only_seat = observe::seat_of(*playable.game, player);
  const observe::LoggedPlay log = played.is_setup ? observe::log_setup(playable.game, only_seat)
                                                  : observe::log_replay(playable, only_seat);
  played.fault = log.fault;
  played.by_seat.resize(playable.game->traits().player_count);
  for (const observe::Hit& hit : log.hits) played.by_seat[hit.seat].add(table, hit);
} catch (const InputError& error) {
  played.error = error;
}

}  // namespace

void play_for_lines(std::span<const machines::Playable> replays, const LineTableOf& table_of,
                    const PlayOptions& options,
                    const std::function<void(const PlayedLines&)>& take) {
  std::vector<PlayedLines> plays;
  std::set<machines::GamePointer> games;
  for (std::size_t replay = 0; replay < replays.size(); ++replay) {
    if (games.insert(replays[replay].game).second) plays.push_back({replay, /*is_setup=*/true});
    plays.push_back({replay});
  }
  std::mutex mutex;
  const auto play = [&](std::size_t index) {
    PlayedLines played = plays[index];
    fill_in(played, replays[played.replay], table_of(played.replay), options.player);
    const std::lock_guard lock(mutex);
    take(played);
  };
  verify::for_each_with_progress("playing", plays.size(), options.jobs, options.on_progress, play);
}

}  // namespace framelock::search
