#include "tools/machines/rom/live_rom.h"

#include <algorithm>

#include "tools/machines/rom/diagnosis.h"

namespace framelock::machines {
namespace {

class LiveRom final : public LiveMachine {
 public:
  LiveRom(TunedPointer game, emulator::ByteView snapshot, InputQueue pending)
      : runner_(std::move(game), true), pending_(std::move(pending)) {
    if (!snapshot.empty()) runner_.load(snapshot);
    runner_.consoles().allow_early_ticks(false);
  }

  emulator::ConsoleGroup& consoles() override { return runner_.consoles(); }

  void run_frame(InputTrack& track, const sim::Pads& held) override {
    runner_.run_frame([&](std::size_t seat) {
      pending_.make_writes(runner_, seat);
      if (runner_.ticks(seat) < pending_.end()) return pending_.pads(runner_.ticks(seat))[seat];
      if (on_tick_) on_tick_(seat);
      for (const InputTrack::Line& line : track.lines_before(ticks(seat))) {
        if (line.writes(seat)) runner_.write(seat, line.subject.column, line.raw);
      }
      return track.take(seat, ticks(seat), held[seat]);
    });
  }

  std::uint32_t ticks(std::size_t seat) const override {
    return std::max(runner_.ticks(seat), pending_.end()) - pending_.end();
  }

  std::optional<Fault> fault() override { return diagnose(runner_.rom(), consoles()); }

 private:
  RomRunner runner_;
  InputQueue pending_;
};

}  // namespace

std::unique_ptr<LiveMachine> start_live(TunedPointer game, emulator::ByteView snapshot,
                                        InputQueue pending) {
  return std::make_unique<LiveRom>(std::move(game), snapshot, std::move(pending));
}

}  // namespace framelock::machines
