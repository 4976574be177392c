#pragma once

#include <deque>
#include <memory>

#include "tools/machines/live_machine.h"
#include "tools/machines/portable/portable_rom.h"

namespace framelock::machines {

// A portable ROM's consoles. They play the set-up a frame at a time, since a browser has no thread
// to spare for it. They then stand exactly where a LinkedRom's do when it is switched on.
class PortableMachine final : public LiveMachine {
 public:
  // It has a console for each save. Throws InputError if the set-up does not suit so many.
  PortableMachine(std::shared_ptr<const PortableRom> rom, std::span<const std::string> saves);

  // Call this until it returns true, before anything else. Throws a Fault.
  bool continue_setup();

  emulator::ConsoleGroup& consoles() override { return consoles_; }
  void run_frame(InputTrack& track, const sim::Pads& held) override;
  std::uint32_t ticks(std::size_t seat) const override;
  std::optional<Fault> fault() override;

 private:
  struct Write {
    std::uint32_t tick = 0;
    formats::Subject subject;
    std::int64_t raw = 0;
  };

  const Startup& startup() const { return rom_->startup; }
  std::uint32_t setup_ticks() const { return static_cast<std::uint32_t>(setup_pads_.size()); }
  std::uint32_t ticks_since_power_on(std::size_t seat) const;
  const symbols::Watch& watch_of(formats::Subject subject) const;
  void write(std::size_t seat, const symbols::Watch& watch, std::int64_t raw);

  // `later_pad` gives the buttons of a tick that follows the known part of the set-up.
  void run_frame_with(const std::function<sim::Pad(std::size_t seat)>& later_pad);
  void queue_steps_up_to_wait();
  void run_setup_frame();
  void note_row(std::size_t seat);
  void end_wait_if_met();
  void go_back();

  std::shared_ptr<const PortableRom> rom_;
  formats::Columns columns_;
  emulator::ConsoleGroup consoles_;

  std::deque<formats::Step> coming_steps_;
  std::vector<sim::Pads> setup_pads_;
  std::vector<Write> setup_writes_;
  std::optional<formats::BoundCondition> wait_;  // which follows those pads
  std::vector<bool> is_unmet_;                   // for each tick of the wait that has been seen
  std::size_t ticks_waited_ = 0;
  Bytes last_known_frame_;  // on which no console had gone past those pads
  bool is_past_known_ = false;
};

}  // namespace framelock::machines
