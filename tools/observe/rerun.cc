#include "tools/observe/rerun.h"

#include <fmt/core.h>

#include "tools/base/error.h"
#include "tools/machines/playhead.h"

namespace framelock::observe {

Rerun::Rerun(const machines::Playable& playable, Options options)
    : replay_(playable.replay.path), track_(playable.game->traits().player_count) {
  const machines::GamePointer& game = playable.game;
  try {
    if (options.from_power_on) track_.add_setups(game);
    if (playable.replay.for_each_step) track_.add_replay(playable.replay, game);
  } catch (const machines::Fault& fault) {
    last_fault_ = fault;
  }
  start(options.from_power_on
            ? game->as<machines::Emulated>()->power_on()
            : machines::Playhead(game).machine().as<machines::Display>()->go_live(),
        options.can_rewind);
}

Rerun::Rerun(std::unique_ptr<machines::LiveMachine> machine, machines::InputTrack track)
    : track_(std::move(track)) {
  start(std::move(machine), /*can_rewind=*/true);
}

void Rerun::start(std::unique_ptr<machines::LiveMachine> machine, bool can_rewind) {
  constexpr machines::Timeline::Seats none{0, 0};
  length_ = track_.length();
  timeline_.emplace(std::move(machine), track_,
                    machines::Timeline::Options{none, none, can_rewind});
}

std::uint32_t Rerun::ticks_after(std::uint32_t frame) const {
  const std::uint32_t last = length_ - untraced_ticks();
  if (frame > last)
    throw InputError(replay_, fmt::format("it has no frame {}; its last is {}", frame, last));
  return untraced_ticks() + frame;
}

void Rerun::play_to(std::uint32_t ticks, const SyncHandler& handler) {
  machines::LiveMachine& machine = timeline_->machine();
  const auto has_arrived = [&] {
    for (std::size_t seat = 0; seat < consoles().size(); ++seat) {
      if (machine.ticks(seat) <= ticks) return false;
    }
    return true;
  };
  if (handler) machine.on_tick([&](std::size_t seat) { handler(seat, machine.ticks(seat)); });
  std::optional<machines::Fault> fault;
  while (!has_arrived() && !(fault = machine.fault())) timeline_->run_frame({}, /*is_shown=*/false);
  machine.on_tick({});
  if (fault) {
    fault->frame = std::max(machine.ticks(0), untraced_ticks()) - untraced_ticks();
    throw *std::move(fault);
  }
  if (ticks >= length_ && last_fault_) throw machines::Fault(*last_fault_);
}

}  // namespace framelock::observe
