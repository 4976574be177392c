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

void Rerun::rewind_all(std::uint32_t ticks) {
  for (std::size_t seat = 0; seat < consoles().size(); ++seat) {
    if (timeline_->machine().ticks(seat) > ticks) rewind(seat, ticks);
  }
}

void Rerun::observe_tick(std::size_t seat, std::uint32_t ticks, emulator::Observer& observer,
                         const std::function<void()>& on_start,
                         const std::function<void()>& on_end) {
  Observation observation(consoles()[seat]);
  const auto start = [&] {
    observation.begin(observer);
    if (on_start) on_start();
  };
  if (ticks == 0) {
    timeline_->rewind_to_start();
    start();
  } else {
    rewind(seat, ticks - 1);
  }
  play_to(ticks, [&](std::size_t each, std::uint32_t now) {
    if (each == seat && now + 1 == ticks) start();
    if (each != seat || now != ticks) return;
    observation.end();
    if (on_end) on_end();
  });
}

void Rerun::run_to(std::uint32_t ticks, const SyncHandler& handler, bool is_kept) {
  machines::LiveMachine& machine = timeline_->machine();
  const auto has_arrived = [&] {
    for (std::size_t seat = 0; seat < consoles().size(); ++seat) {
      if (machine.ticks(seat) <= ticks) return false;
    }
    return true;
  };
  if (handler) machine.on_tick([&](std::size_t seat) { handler(seat, machine.ticks(seat)); });
  std::optional<machines::Fault> fault;
  while (!has_arrived() && !(fault = machine.fault())) {
    is_kept ? timeline_->run_frame({}, /*is_shown=*/false) : machine.run_frame(track_, {});
  }
  machine.on_tick({});
  if (fault) {
    fault->frame = std::max(machine.ticks(0), untraced_ticks()) - untraced_ticks();
    throw *std::move(fault);
  }
  if (ticks >= length_ && last_fault_) throw machines::Fault(*last_fault_);
}

}  // namespace framelock::observe
