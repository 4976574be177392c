#include "tools/inspect/why/slow_play.h"

#include <algorithm>

namespace framelock::inspect {
namespace {

// A reading of a timer may be kept for some ticks before it is used.
constexpr std::uint32_t ticks_slowed = 8;

class Slowdown final : public emulator::Observer {
 public:
  Slowdown(emulator::Console& console, std::uint32_t percent)
      : console_(console), percent_(percent) {}

  Needs needs() const override { return {.runs = true}; }

  void on_run(const emulator::InstructionRun& run) override {
    owed_ += run.size() * cycles_per_instruction * percent_;
    console_.stall(owed_ / 100);
    owed_ %= 100;
  }

 private:
  static constexpr std::uint32_t cycles_per_instruction = 3;  // as is usual

  emulator::Console& console_;
  std::uint32_t percent_;
  std::uint32_t owed_ = 0;  // in hundredths of a cycle
};

}  // namespace

void play_slowly(observe::Rerun& rerun, std::size_t seat, std::uint32_t ticks,
                 std::optional<std::uint32_t> video_frame, const std::function<void()>& at_end) {
  emulator::Console& console = rerun.consoles()[seat];
  const std::uint32_t first = ticks - std::min(ticks, ticks_slowed);
  bool is_done = false;
  for (std::uint32_t percent = 200; percent > 0 && !is_done; percent /= 4) {
    Slowdown slowdown(console, percent);
    observe::Observation observation(console);
    first == 0 ? rerun.timeline().rewind_to_start() : rerun.rewind(seat, first);
    if (first == 0) observation.begin(slowdown);
    try {
      rerun.try_to(ticks, [&](std::size_t each, std::uint32_t now) {
        if (each == seat && now == first) observation.begin(slowdown);
        if (each != seat || now != ticks) return;
        is_done = console.video_frame() == video_frame.value_or(console.video_frame());
        if (is_done) at_end();
      });
    } catch (const machines::Fault&) {  // NOLINT(bugprone-empty-catch)
      // A game may well break when it is slow, so it is tried again less slowly.
    }
  }
}

}  // namespace framelock::inspect
