// Between steps it stands at a sync point, so it never plays a button that it has not been given.

#include <utility>

#include "tools/base/error.h"
#include "tools/machines/rom/live_rom.h"
#include "tools/machines/rom/rom_machine.h"

namespace framelock::machines {
namespace {

class LoneConsole final : public RomMachine {
 public:
  explicit LoneConsole(TunedPointer game) : RomMachine(std::move(game)) {
    TunedRom::First& booted = rig_.game()->at_first_tick;
    std::call_once(booted.once, [&] {
      try {
        run_to_sync(std::nullopt);
        rig_.save(booted.snapshot);
      } catch (const Fault&) {  // NOLINT(bugprone-empty-catch)
        // Each machine then meets it for itself.
      }
    });
    if (emulator::ByteView snapshot = booted.snapshot; !snapshot.empty()) rig_.load(snapshot);
    run_to_sync(std::nullopt);
  }

  void write(std::size_t seat, std::size_t column, std::int64_t raw) override {
    if (const auto why = rig_.write(seat, column, raw)) throw InputError(*why);
    forget_picture();
    rig_.read(0, rows_[0]);
  }

  std::unique_ptr<LiveMachine> go_live() override {
    Bytes snapshot;
    rig_.save(snapshot);
    return start_live(rig_.game(), snapshot, Turns(rig_.ticks(0)));
  }

 private:
  void advance(const sim::Pads& pads) override { run_to_sync(pads[0]); }

  Camera::Cue cue() const override {
    Camera::Cue cue{{}, rig_.ticks(0), [this](Rig&, std::size_t) { return last_pads()[0]; }};
    rig_.save(cue.snapshot);
    return cue;
  }

  void run_to_sync(std::optional<sim::Pad> pad) {
    const Rig::Dealer deal_once = [&](std::size_t) { return std::exchange(pad, std::nullopt); };
    while (rig_.run_frame(deal_once)) rig_.check_progress();
    rig_.read(0, rows_[0]);
  }

  void save_consoles(Bytes& bytes) const override { rig_.save(bytes); }
  void load_consoles(emulator::ByteView& snapshot) override { rig_.load(snapshot); }
};

}  // namespace

std::unique_ptr<RomMachine> start_lone_console(TunedPointer game) {
  return std::make_unique<LoneConsole>(std::move(game));
}

}  // namespace framelock::machines
