#include "tools/observe/recent_play.h"

#include <utility>

namespace framelock::observe {
namespace {

// A snapshot takes about 0.1 ms, and a rerun plays up to this much twice. No result depends on it.
constexpr std::chrono::milliseconds time_between_snapshots{12};

}  // namespace

void RecentPlay::add(const formats::Step& step) {
  if (std::holds_alternative<formats::Set>(step)) return latest_.steps.push_back(step);
  latest_.steps.emplace_back(formats::Hold{1, playhead_.pads()});
  latest_.has_frame = true;
  if (Clock::now() - latest_began_ < time_between_snapshots) return;
  previous_ = std::exchange(latest_, {playhead_.bookmark()});
  latest_began_ = Clock::now();
}

std::unique_ptr<Rerun> RecentPlay::rerun() const {
  const Segment& segment = latest_.has_frame ? latest_ : previous_;
  if (!segment.has_frame) return nullptr;
  machines::InputTrack track(playhead_.seats());
  track.add_replay({.for_each_step = formats::source_of(segment.steps)}, game_);
  machines::Playhead playhead(game_);
  if (segment.start) playhead.go_to(*segment.start);
  return std::make_unique<Rerun>(playhead.machine().as<machines::Display>()->go_live(),
                                 std::move(track));
}

}  // namespace framelock::observe
