#include "tools/inspect/tick_log.h"

#include <algorithm>
#include <utility>

#include "tools/machines/interfaces.h"
#include "tools/machines/rom/budget.h"

namespace framelock::inspect {
namespace {

const machines::Debugger& debugger_of(machines::Playhead& playhead) {
  return *playhead.machine().as<machines::Debugger>();
}

}  // namespace

TickLog::TickLog(machines::Playhead& playhead)
    : video_frame_(debugger_of(playhead).last_tick(0).video_frame),
      shows_lag_(playhead.columns().find(machines::lag_frames_column)) {}

void TickLog::add(machines::Playhead& playhead) {
  const machines::Debugger& debugger = debugger_of(playhead);
  const machines::TickTime tick = debugger.last_tick(0);
  const std::uint32_t frames = tick.video_frame - std::exchange(video_frame_, tick.video_frame);
  ticks_.push_back({frames, tick.cycles, tick.busy_cycles});
  shows_lag_ = shows_lag_ && !tick.hides_lag;
  if (bad_access_.empty()) bad_access_ = debugger.source_of(0, machines::bad_accesses_column);
  has_bad_write_ = has_bad_write_ || !debugger.source_of(0, machines::bad_writes_column).empty();
}

std::size_t TickLog::ticks_within_a_frame() const {
  return std::ranges::count(ticks_, 0, &Tick::frames);
}

std::uint32_t TickLog::longest_tick() const {
  return ticks_.empty() ? 0 : std::ranges::max(ticks_, {}, &Tick::frames).frames;
}

// A menu may run at 60 Hz in a game that plays at 30.
std::uint32_t TickLog::frames_per_tick() const {
  constexpr std::uint32_t slowest_by_design = 6;
  for (std::uint32_t frames = slowest_by_design; frames > 1; --frames) {
    const std::size_t count = std::ranges::count(ticks_, frames, &Tick::frames);
    if (count * 4 > ticks_.size()) return frames;
  }
  return 1;
}

std::size_t TickLog::longest_lag_streak(std::uint32_t frames_per_tick) const {
  std::size_t longest = 0;
  for (std::size_t streak = 0; const Tick& tick : ticks_) {
    streak = tick.frames > frames_per_tick ? streak + 1 : 0;
    longest = std::max(longest, streak);
  }
  return longest;
}

ResourceNeeds TickLog::needs(std::uint32_t frames_per_tick) const {
  const auto is_full = [&](const Tick& tick) {
    return machines::Budget::cpu_of(tick.busy_cycles, tick.cycles, frames_per_tick) >=
           ResourceNeeds::full_cpu_percent * 10;
  };
  return {shows_lag_ ? longest_lag_streak(frames_per_tick) : SIZE_MAX,
          std::ranges::any_of(ticks_, is_full), !bad_access_.empty(), has_bad_write_};
}

}  // namespace framelock::inspect
