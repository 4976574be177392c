#include "tools/gba/emulator/console_group.h"

#include <algorithm>
#include <utility>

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

bool ConsoleGroup::run_frame(const Keypad& keypad) { return run(keypad, std::nullopt); }

bool ConsoleGroup::step(std::size_t seat, const Keypad& keypad) {
  if (!stepping_) save(stepping_.emplace(Stepping{}).frame_start);
  run(keypad, seat);
  return stepping_.has_value();
}

bool ConsoleGroup::run(const Keypad& keypad, std::optional<std::size_t> stepped_seat) {
  if (stepping_) {
    Stepping last = *std::exchange(stepping_, std::nullopt);
    ByteView frame_start = last.frame_start;
    load(frame_start);
    stepping_ = {std::move(last.frame_start), last.instructions_seen, 0, stepped_seat};
    hook_consoles();
  }
  keypad_ = &keypad;
  video_frame_ = consoles_[0].video_frame();
  bool is_whole = true;
  if (cable_) {
    is_whole = cable_->run_frame();
    frames_uncarried_ = cable_->uncarried_port() ? frames_uncarried_ + 1 : 0;
  } else {
    for (Console& console : consoles_) is_whole = console.run_frame() && is_whole;
  }
  const bool is_paused = !consoles_[0].can_run() && !has_crashed();
  if (stepping_ && !is_paused) {
    stepping_.reset();
    hook_consoles();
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

void ConsoleGroup::set_observers(std::vector<Observer*> observers) {
  observers_ = std::move(observers);
  hook_consoles();
}

void ConsoleGroup::hook_consoles() {
  for (std::size_t seat = 0; seat < size(); ++seat) {
    consoles_[seat].observe({}, {});
    if (observers_.empty() && !stepping_) continue;
    consoles_[seat].observe([this, seat](std::uint32_t address) { on_instruction(seat, address); },
                            [this, seat](const BusAccess& access) { on_access(seat, access); });
  }
}

void ConsoleGroup::on_instruction(std::size_t seat, std::uint32_t address) {
  if (stepping_) {
    if (++stepping_->instructions <= stepping_->instructions_seen) return;
    if (seat == stepping_->seat && std::exchange(stepping_->has_stepped, true)) {
      stepping_->instructions_seen = --stepping_->instructions;
      for (Console& console : consoles_) console.pause();
      return;
    }
  }
  for (Observer* observer : observers_) observer->on_instruction(seat, address);
}

void ConsoleGroup::on_access(std::size_t seat, const BusAccess& access) {
  const bool was_seen = stepping_ && stepping_->instructions_seen > 0 &&
                        stepping_->instructions <= stepping_->instructions_seen;
  if (was_seen) return;
  for (Observer* observer : observers_) observer->on_access(seat, access);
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

// A turn of a wait counts when it ends, and it may have begun in the tick before.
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
  if (std::exchange(stepping_, std::nullopt)) hook_consoles();
  take(snapshot, counts_, frames_uncarried_);
  for (Console& console : consoles_) console.load(snapshot);
  if (cable_) cable_->load(snapshot);
}

}  // namespace framelock::emulator
