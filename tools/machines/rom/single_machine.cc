// Between steps a lone console stands at a sync point, so it never has to guess a button.

#include <utility>

#include "tools/base/error.h"
#include "tools/machines/rom/live_rom.h"
#include "tools/machines/rom/rom_machine.h"

namespace framelock::machines {
namespace {

class SingleMachine final : public RomMachine {
 public:
  explicit SingleMachine(TunedPointer game) : RomMachine(std::move(game)) {
    TunedRom::First& booted = runner_.game()->at_first_tick;
    std::call_once(booted.once, [&] {
      try {
        run_to_sync(std::nullopt);
        runner_.save(booted.snapshot);
      } catch (const Fault&) {  // NOLINT(bugprone-empty-catch)
        // Each machine then runs into the fault for itself.
      }
    });
    if (emulator::ByteView snapshot = booted.snapshot; !snapshot.empty()) runner_.load(snapshot);
    run_to_sync(std::nullopt);
    begin_trace();
  }

  void write_watch(std::size_t seat, std::size_t column, std::int64_t raw) override {
    if (const auto why = runner_.write(seat, column, raw)) throw InputError(*why);
    runner_.read(0, rows_[0]);
  }

  std::unique_ptr<LiveMachine> go_live() override {
    Bytes snapshot;
    runner_.save(snapshot);
    return start_live(runner_.game(), snapshot, InputQueue(runner_.ticks(0)));
  }

 private:
  void advance(const sim::Pads& pads) override { run_to_sync(pads[0]); }

  ScreenCapture::Moment moment() const override {
    ScreenCapture::Moment moment{
        {}, runner_.ticks(0), [this](RomRunner&, std::size_t) { return last_pads()[0]; }};
    runner_.save(moment.snapshot);
    return moment;
  }

  void run_to_sync(std::optional<sim::Pad> pad) {
    const RomRunner::Keypad press_once = [&](std::size_t) {
      return std::exchange(pad, std::nullopt);
    };
    while (runner_.run_frame(press_once)) runner_.check();
    if (runner_.consoles().has_crashed()) runner_.check();
    runner_.read(0, rows_[0]);
  }

  void save_consoles(Bytes& bytes) const override { runner_.save(bytes); }
  void load_consoles(emulator::ByteView& snapshot) override { runner_.load(snapshot); }
};

}  // namespace

std::unique_ptr<RomMachine> start_single_machine(TunedPointer game) {
  return std::make_unique<SingleMachine>(std::move(game));
}

}  // namespace framelock::machines
