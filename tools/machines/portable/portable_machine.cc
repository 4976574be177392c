#include "tools/machines/portable/portable_machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "tools/base/error.h"
#include "tools/formats/replay_text.h"
#include "tools/gba/symbols/hops.h"

namespace framelock::machines {
namespace {

std::vector<emulator::ConsoleGroup::Seat> seats_of(const PortableRom& rom,
                                                   std::span<const std::string> saves) {
  const Startup& startup = rom.startup;
  std::vector<emulator::ConsoleGroup::Seat> seats;
  for (const std::string& save : saves) {
    const emulator::ByteView save_ram(reinterpret_cast<const std::uint8_t*>(save.data()),
                                      save.size());
    seats.push_back(
        {.rom = rom.image,
         .options = {true, save_ram, startup.is_multiboot, startup.tick, startup.overlays},
         .max_frames_without_tick = startup.max_frames_without_tick});
  }
  return seats;
}

}  // namespace

PortableMachine::PortableMachine(std::shared_ptr<const PortableRom> rom,
                                 std::span<const std::string> saves)
    : rom_(std::move(rom)),
      columns_({startup().columns.begin(), startup().columns.end()}),
      consoles_(seats_of(*rom_, saves)) {
  if (saves.size() > 1) consoles_.cable().set_drop_percent(startup().drop_percent);
  // Start-up code may copy a key from the ROM.
  for (const auto& [watch, raw] : startup().keys) {
    if (!symbols::is_in_rom(watch.address().value_or(0))) continue;
    for (std::size_t seat = 0; seat < saves.size(); ++seat) write(seat, watch, raw);
  }
  for (const std::string& setup : startup().setups) {
    std::istringstream text(setup);
    const auto steps =
        formats::parse_setup(text, "the set-up", static_cast<int>(saves.size())).steps;
    coming_steps_.insert(coming_steps_.end(), steps.begin(), steps.end());
  }
  stop_drawing();
  queue_steps_up_to_wait();
}

std::uint32_t PortableMachine::ticks_since_power_on(std::size_t seat) const {
  return std::max(consoles_.ticks(seat), startup().tick.skipped) - startup().tick.skipped;
}

std::uint32_t PortableMachine::ticks(std::size_t seat) const {
  return std::max(ticks_since_power_on(seat), setup_ticks()) - setup_ticks();
}

const symbols::Watch& PortableMachine::watch_of(formats::Subject subject) const {
  return startup().columns[subject.column - formats::first_game_column].watch;
}

void PortableMachine::write(std::size_t seat, const symbols::Watch& watch, std::int64_t raw) {
  emulator::Console& console = consoles_[seat];
  const auto location = symbols::locate_global(console, watch.route());
  if (watch.read_at(console, location) == raw) return;
  if (const auto patch = watch.patch_at(console, location, raw))
    console.poke(patch->address, patch->bytes);
}

void PortableMachine::run_frame_with(const std::function<sim::Pad(std::size_t)>& later_pad) {
  consoles_.run_frame([&](std::size_t seat) -> emulator::Buttons {
    if (consoles_.ticks(seat) < startup().tick.skipped) return {};
    for (const auto& [watch, raw] : startup().keys) write(seat, watch, raw);
    const std::uint32_t tick = ticks_since_power_on(seat);
    for (auto each = std::ranges::lower_bound(setup_writes_, tick, {}, &Write::tick);
         each != setup_writes_.end() && each->tick == tick; ++each) {
      if (each->subject.seat == seat) write(seat, watch_of(each->subject), each->raw);
    }
    return (tick < setup_ticks() ? setup_pads_[tick][seat] : later_pad(seat)).bits;
  });
}

void PortableMachine::run_frame(InputTrack& track, const sim::Pads& held) {
  run_frame_with([&](std::size_t seat) { return track.take(seat, ticks(seat), held[seat]); });
}

std::optional<Fault> PortableMachine::fault() {
  const auto failure = consoles_.failure();
  const auto* crash = failure ? std::get_if<emulator::Crash>(&failure->cause) : nullptr;
  if (crash == nullptr) return std::nullopt;
  return Fault(fmt::format("{} crashed at 0x{:08X}", rom_->identity.name, crash->address),
               consoles_[failure->seat].log());
}

void PortableMachine::queue_steps_up_to_wait() {
  const int players = static_cast<int>(consoles_.size());
  const auto check_is_watched = [](formats::Subject subject) {
    if (subject.column < formats::first_game_column) throw InputError("the set-up names no watch");
  };
  for (wait_.reset(); !wait_ && !coming_steps_.empty(); coming_steps_.pop_front()) {
    const formats::Step& step = coming_steps_.front();
    if (const auto* hold = std::get_if<formats::Hold>(&step)) {
      formats::check_length("set-up", std::uint64_t{setup_ticks()} + hold->frames);
      setup_pads_.insert(setup_pads_.end(), hold->frames, hold->pads);
    } else if (const auto* set = std::get_if<formats::Set>(&step)) {
      const auto subject = formats::Subject::find(set->assignment.subject, columns_, players);
      check_is_watched(subject);
      setup_writes_.push_back(
          {setup_ticks(), subject, columns_[subject.column].nearest_raw(set->assignment.value)});
    } else if (const auto* wait = std::get_if<formats::Wait>(&step)) {
      wait_ = formats::bind(wait->condition, columns_, players);
      for (const formats::BoundClause& clause : *wait_) check_is_watched(clause.subject());
    }
  }
}

// Linked consoles cannot stop at a tick. So they play past the known buttons, to see how long a
// wait takes or that the set-up is over, and then go back to the last frame before they did.
bool PortableMachine::continue_setup() {
  run_setup_frame();
  if (!is_past_known_) return false;
  if (wait_) {
    end_wait_if_met();
    return false;
  }
  go_back();
  consoles_.allow_early_ticks(false);
  return true;
}

void PortableMachine::run_setup_frame() {
  if (!is_past_known_) {
    last_known_frame_.clear();
    consoles_.save(last_known_frame_);
  }
  run_frame_with([this](std::size_t seat) {
    is_past_known_ = true;
    if (wait_) note_row(seat);
    return sim::Pad{};
  });
  if (consoles_.failure())
    throw fault().value_or(Fault(rom_->identity.name + " stopped ticking as it started"));
}

void PortableMachine::note_row(std::size_t seat) {
  const std::size_t tick = ticks(seat);
  is_unmet_.resize(std::max(is_unmet_.size(), tick + 1));
  for (const formats::BoundClause& clause : *wait_) {
    if (clause.subject().seat != seat) continue;
    const symbols::Watch& watch = watch_of(clause.subject());
    const auto raw =
        watch.read_at(consoles_[seat], symbols::locate_global(consoles_[seat], watch.route()));
    const formats::Value value = raw ? columns_[clause.subject().column].value_of(*raw)
                                     : formats::Value{formats::Value::unreadable};
    if (!clause.holds(value)) is_unmet_[tick] = true;
  }
}

void PortableMachine::end_wait_if_met() {
  const Ticks taken = all_ticks();
  const std::uint32_t seen_by_all =
      *std::min_element(taken.begin(), taken.begin() + consoles_.size());
  while (ticks_waited_ < seen_by_all && is_unmet_[ticks_waited_]) ++ticks_waited_;
  if (ticks_waited_ > formats::max_wait_frames) {
    throw Fault(fmt::format("the set-up waited {} frames for {}", formats::max_wait_frames,
                            formats::format_condition(*wait_)));
  }
  if (ticks_waited_ == seen_by_all) return;
  setup_pads_.resize(setup_pads_.size() + std::exchange(ticks_waited_, 0));
  is_unmet_.clear();
  go_back();
  queue_steps_up_to_wait();
}

void PortableMachine::go_back() {
  emulator::ByteView snapshot = last_known_frame_;
  consoles_.load(snapshot);
  is_past_known_ = false;
}

}  // namespace framelock::machines
