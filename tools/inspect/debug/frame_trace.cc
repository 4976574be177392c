#include "tools/inspect/debug/frame_trace.h"

#include <algorithm>

#include "tools/observe/rerun.h"

namespace framelock::debug {
namespace {

class FrameRecorder final : public emulator::Observer {
 public:
  FrameRecorder(const emulator::Console& console, const std::set<Watchpoint>& watchpoints,
                FrameTrace& trace)
      : console_(console), trace_(trace) {
    for (const Watchpoint& each : watchpoints)
      watched_.push_back({each, emulator::without_mirror(each.address)});
  }

  Needs needs() const override { return {.runs = true, .accesses = !watched_.empty()}; }

  void on_run(const emulator::InstructionRun& run) override {
    trace_.runs.push_back({size_, run.start, static_cast<std::uint16_t>(run.size()),
                           static_cast<std::uint16_t>(run.width)});
    size_ += run.size();
    if (!written_.empty()) check_writes();
  }

  void on_access(const emulator::BusAccess& access) override {
    for (const Watched& each : watched_) {
      if (access.overlaps(each.start, each.watchpoint.size)) [[unlikely]]
        note(access, each);
    }
  }

  // Call this once the bytes that were about to be written have been.
  void check_writes() {
    for (const WrittenByte& byte : written_) {
      if (console_.read(byte.address, 1) != byte.before)
        add({written_index_, {Watchpoint::Kind::write, byte.address}});
    }
    written_.clear();
  }

 private:
  struct Watched {
    Watchpoint watchpoint;
    std::uint32_t start = 0;  // with mirrors folded, as accesses have them
  };

  struct WrittenByte {
    std::uint32_t address = 0;
    std::uint32_t before = 0;
  };

  void note(const emulator::BusAccess& access, const Watched& watched) {
    const auto [kind, address, size] = watched.watchpoint;
    const auto index = static_cast<std::uint32_t>(console_.instructions());
    if (index != written_index_) check_writes();
    const std::uint32_t first = std::max(access.address, watched.start) - watched.start;
    const std::uint32_t end = std::min(access.address + access.size - watched.start, size);
    if (kind == Watchpoint::Kind::access || (kind == Watchpoint::Kind::read && !access.is_store)) {
      add({index, {kind, address + first}});
    } else if (kind == Watchpoint::Kind::write && access.is_store) {
      written_index_ = index;
      for (std::uint32_t at = address + first; at != address + end; ++at)
        written_.push_back({at, console_.read(at, 1)});
    }
  }

  // gdb can be told of only one for each instruction.
  void add(const FrameTrace::Access& access) {
    if (trace_.accesses.empty() || trace_.accesses.back().index != access.index)
      trace_.accesses.push_back(access);
  }

  const emulator::Console& console_;
  FrameTrace& trace_;
  std::vector<Watched> watched_;
  std::vector<WrittenByte> written_;
  std::uint32_t written_index_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace

FrameTrace FrameTrace::record(machines::Timeline& timeline, std::size_t seat,
                              const std::set<Watchpoint>& watchpoints) {
  constexpr std::size_t likely_runs = 0x8000;
  machines::LiveMachine& machine = timeline.machine();
  emulator::Console& console = machine.consoles()[seat];
  FrameTrace trace;
  trace.runs.reserve(likely_runs);
  FrameRecorder recorder(console, watchpoints, trace);
  observe::Observation observation(console);
  observation.begin(recorder);
  machine.on_tick([&](std::size_t each) {
    if (each == seat) trace.ticks.push_back({trace.size(), machine.ticks(seat)});
  });
  timeline.run_frame({}, /*is_shown=*/false);
  machine.on_tick({});
  recorder.check_writes();
  trace.fault = machine.fault();
  if (const auto& crash = console.crash()) trace.crash = crash->kind;
  return trace;
}

}  // namespace framelock::debug
