#include "tools/gba/emulator/console_group.h"

#include <algorithm>

namespace framelock::emulator {

ConsoleGroup::ConsoleGroup(std::span<const Seat> seats, bool has_cable) {
  std::vector<Console*> linked;
  for (const Seat& seat : seats) {
    Console& console = consoles_.emplace_back(seat.rom, seat.options);
    console.on_sync([this, index = linked.size()] { return sync(index); });
    linked.push_back(&console);
    frames_per_tick_.push_back(seat.frames_per_tick);
    max_frames_without_tick_.push_back(seat.max_frames_without_tick);
  }
  if (has_cable && linked.size() > 1) cable_.emplace(linked);
}

bool ConsoleGroup::run_frame(const Keypad& keypad) {
  keypad_ = &keypad;
  video_frame_ = consoles_[0].video_frame();
  bool is_whole = true;
  if (cable_) {
    is_whole = cable_->run_frame();
    frames_uncarried_ = cable_->uncarried_port() ? frames_uncarried_ + 1 : 0;
  } else {
    for (Console& console : consoles_) is_whole = console.run_frame() && is_whole;
  }
  return is_whole;
}

bool ConsoleGroup::sync(std::size_t seat) {
  Console& console = consoles_[seat];
  const std::uint32_t frame = console.video_frame();
  // A console that waited while a whole frame behind the parent would never catch up.
  if (!allows_early_ticks_ && frame > video_frame_ && frame >= consoles_[0].video_frame())
    return false;
  if (*keypad_) {
    const std::optional<Buttons> buttons = (*keypad_)(seat);
    if (!buttons) return false;
    console.hold(*buttons);
  }
  counts_[seat] = {ticks(seat) + 1, frame, lag_frames(seat), console.cycles()};
  return true;
}

std::uint32_t ConsoleGroup::lag_frames(std::size_t seat) const {
  const Count& count = counts_[seat];
  const std::uint32_t frames = consoles_[seat].video_frame() - count.frame_of_last_tick;
  const std::uint32_t allowed = frames_per_tick_[seat];
  return count.lag_frames + (count.ticks > 0 && frames > allowed ? frames - allowed : 0);
}

std::uint32_t ConsoleGroup::tick_cycles(std::size_t seat) const {
  return consoles_[seat].cycles().all - counts_[seat].cycles_at_last_tick.all;
}

// An iteration of a wait counts when it ends, and it may have begun in the tick before.
std::uint32_t ConsoleGroup::busy_cycles(std::size_t seat) const {
  const std::uint32_t idle = consoles_[seat].cycles().idle - counts_[seat].cycles_at_last_tick.idle;
  const std::uint32_t all = tick_cycles(seat);
  return all - std::min(idle, all);
}

bool ConsoleGroup::has_crashed() const {
  return std::ranges::any_of(consoles_,
                             [](const Console& each) { return each.crash().has_value(); });
}

std::optional<ConsoleGroup::Failure> ConsoleGroup::failure() const {
  // Setting a port up may take it through any mode.
  constexpr std::uint32_t max_frames_uncarried = 2;
  for (std::size_t seat = 0; seat < size(); ++seat) {
    if (const auto& crash = consoles_[seat].crash()) return Failure{seat, *crash};
  }
  if (frames_uncarried_ > max_frames_uncarried) {
    if (const auto uncarried_port = cable_->uncarried_port())
      return Failure{uncarried_port->seat, UncarriedMode{uncarried_port->mode}};
  }
  for (std::size_t seat = 0; seat < size(); ++seat) {
    const std::uint32_t frames = consoles_[seat].video_frame() - counts_[seat].frame_of_last_tick;
    const std::uint32_t limit = std::max(ticks(seat) == 0 ? max_frames_before_first_tick : 0,
                                         max_frames_without_tick_[seat]);
    if (frames > limit) return Failure{seat, Hang{limit}};
  }
  return std::nullopt;
}

void ConsoleGroup::save(Bytes& snapshot) const {
  put(snapshot, counts_, frames_uncarried_);
  for (const Console& console : consoles_) console.save(snapshot);
  if (cable_) cable_->save(snapshot);
}

void ConsoleGroup::load(ByteView& snapshot) {
  take(snapshot, counts_, frames_uncarried_);
  for (Console& console : consoles_) console.load(snapshot);
  if (cable_) cable_->load(snapshot);
}

}  // namespace framelock::emulator
