#include "tools/inspect/why/slow_play.h"

#include <algorithm>
#include <vector>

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

// Where ticks are video frames, a game that falls behind shows it only by having no time to spare.
struct Pace {
  std::uint32_t video_frame = 0;
  bool has_time_to_spare = false;

  bool operator==(const Pace&) const = default;
};

// `at_end` is given the pace of each tick.
void play_at(std::uint32_t percent_slower, observe::Rerun& rerun, std::size_t seat,
             std::uint32_t ticks, const std::function<void(const std::vector<Pace>&)>& at_end) {
  emulator::ConsoleGroup& consoles = rerun.consoles();
  const std::uint32_t first = ticks - std::min(ticks, ticks_slowed);
  Slowdown slowdown(consoles[seat], percent_slower);
  observe::Observation observation(consoles[seat]);
  first == 0 ? rerun.timeline().rewind_to_start() : rerun.rewind(seat, first);
  if (first == 0) observation.begin(slowdown);
  std::vector<Pace> paces;
  try {
    rerun.try_to(ticks, [&](std::size_t each, std::uint32_t now) {
      if (each != seat || now < first || now > ticks) return;
      if (now == first) observation.begin(slowdown);
      const std::uint32_t idle = consoles.tick_cycles(seat) - consoles.busy_cycles(seat);
      paces.push_back({consoles[seat].video_frame(), idle > emulator::cycles_per_line});
      if (now == ticks) at_end(paces);
    });
  } catch (const machines::Fault&) {  // NOLINT(bugprone-empty-catch)
    // A game may well break when it is slow, and that says nothing of its values.
  }
}

}  // namespace

void play_slowly(observe::Rerun& rerun, std::size_t seat, std::uint32_t ticks, bool may_lag,
                 const std::function<void()>& at_end) {
  std::vector<Pace> usual;
  if (!may_lag) play_at(0, rerun, seat, ticks, [&](const auto& paces) { usual = paces; });
  bool is_done = false;
  for (std::uint32_t percent = 200; percent > 0 && !is_done; percent /= 4) {
    play_at(percent, rerun, seat, ticks, [&](const auto& paces) {
      is_done = may_lag || paces == usual;
      if (is_done) at_end();
    });
  }
}

}  // namespace framelock::inspect
