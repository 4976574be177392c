#include "tools/inspect/debug/replay_debuggee.h"

#include <algorithm>

#include "tools/gba/symbols/debug_file.h"
#include "tools/gba/symbols/symbols.h"
#include "tools/gba/symbols/unwind_emulator.h"
#include "tools/inspect/debug/stop_finder.h"
#include "tools/machines/interfaces.h"

namespace framelock::debug {
using Reason = Stop::Reason;
namespace {

// A console counts its instructions, and so can pause, only under an observer of runs.
struct InstructionCounter final : emulator::Observer {
  Needs needs() const override { return {.runs = true}; }
};

Reason reason_of(emulator::Crash::Kind crash) {
  using Kind = emulator::Crash::Kind;
  return crash == Kind::wild_jump     ? Reason::wild_jump
         : crash == Kind::fatal_print ? Reason::panic
                                      : Reason::bad_instruction;
}

bool has_memory_at(std::uint32_t address) {
  constexpr std::uint32_t io_end = 0x0400'0400, palette_start = 0x0500'0000, end = 0x1000'0000;
  return address < symbols::bios_end || (address >= symbols::ewram_start && address < io_end) ||
         (address >= palette_start && address < end);
}

// Returns the entry of the function that is running, if it is one of these addresses.
std::optional<std::uint32_t> entry_among(const std::set<std::uint32_t>& addresses,
                                         const emulator::Target& console,
                                         const symbols::DebugFile& elf) {
  const std::uint32_t pc = console.registers().r[symbols::program_counter];
  for (const symbols::Symbol& symbol : elf.image().symbols()) {
    const bool holds_pc =
        symbol.is_function && pc > symbol.address && pc - symbol.address < symbol.size;
    if (holds_pc && addresses.contains(symbol.address)) return symbol.address;
  }
  return std::nullopt;
}

// Returns the instruction that called the function that is running.
std::optional<std::uint32_t> call_site(const emulator::Target& console) {
  const auto caller = symbols::run_to_exit(console, symbols::CpuState(console.registers()));
  if (!caller) return std::nullopt;
  return caller->pc - (caller->is_thumb ? 2 : 4);
}

}  // namespace

ReplayDebuggee::ReplayDebuggee(const machines::Playable& playable, std::size_t seat)
    : rerun_(playable, {.can_rewind = true}), seat_(seat) {
  const auto* info = playable.game->as<machines::DebugInfo>();
  if (info != nullptr && info->symbols() != nullptr) elf_ = &info->symbols()->file();
  land(find_tick(0, [] { return false; }));
  start_ = position_;
}

std::optional<std::uint8_t> ReplayDebuggee::read(std::uint32_t address) const {
  if (!has_memory_at(address)) return std::nullopt;
  return console().read(address, 1);
}

std::int64_t ReplayDebuggee::frame() const {
  return std::int64_t{timeline_.machine().ticks(seat_)} - rerun_.untraced_ticks();
}

Stop ReplayDebuggee::resume(const Motion& motion, const IsInterrupted& is_interrupted) {
  watchpoints_ = motion.watchpoints;
  if (!motion.is_backward) return land(search_forward(motion, is_interrupted));
  if (!motion.is_step) return continue_backward(motion, is_interrupted);
  const Stop stop = land(search_backward(motion, is_interrupted));
  if (elf_) fit_to_unwind_tables(registers_, console(), *elf_);
  return stop;
}

// To go back over a call, gdb puts a breakpoint on the entry of the function that returned. But
// libgcc's functions jump into the middle of each other, so that entry may never have run. The
// start of the call then stands in for it, or gdb would run on to some earlier call.
Stop ReplayDebuggee::continue_backward(Motion motion, const IsInterrupted& is_interrupted) {
  const auto entry = elf_ ? entry_among(motion.breakpoints, console(), *elf_) : std::nullopt;
  const auto call = entry ? call_site(console()) : std::nullopt;
  const bool seeks_call = call && motion.breakpoints.insert(*call).second;
  const Stop stop = land(search_backward(motion, is_interrupted));
  std::optional<std::uint32_t>& pc = registers_[symbols::program_counter];
  if (seeks_call && stop.reason == Reason::breakpoint && pc == call) {
    land({{position_.video_frame, position_.index + 1}});
    pc = entry;
  }
  return stop;
}

Stop ReplayDebuggee::go_to(std::uint32_t frame, const IsInterrupted& is_interrupted) {
  return land(find_tick(rerun_.ticks_after(frame) - 1, is_interrupted));
}

// Stepping stays within one frame for long, so the last trace is kept.
const FrameTrace& ReplayDebuggee::trace_of(std::uint32_t video_frame) {
  if (!traced_ || traced_->video_frame != video_frame || traced_->watchpoints != watchpoints_) {
    traced_.reset();
    timeline_.seek_frame(video_frame);
    traced_ = {video_frame, watchpoints_, FrameTrace::record(timeline_, seat_, watchpoints_)};
  }
  return traced_->trace;
}

std::optional<ReplayDebuggee::Landing> ReplayDebuggee::end_within(std::uint32_t video_frame) {
  const FrameTrace& trace = trace_of(video_frame);
  const auto last = std::ranges::find(trace.ticks, rerun_.length(), &FrameTrace::Tick::number);
  if (last != trace.ticks.end()) return Landing{{video_frame, last->index}, {Reason::history_ends}};
  if (!trace.fault) return std::nullopt;
  const std::string fault = trace.fault->what();
  if (!trace.crash) return Landing{{video_frame, trace.size()}, {Reason::history_ends, {}, fault}};
  return Landing{{video_frame, std::max(trace.size(), 1U) - 1},
                 {reason_of(*trace.crash), {}, fault}};
}

ReplayDebuggee::Landing ReplayDebuggee::find_tick(std::uint32_t number,
                                                  const IsInterrupted& is_interrupted) {
  machines::LiveMachine& machine = timeline_.machine();
  timeline_.rewind(seat_, number);
  std::uint32_t video_frame = 0;
  do {
    video_frame = timeline_.frame();
    if (is_interrupted()) return {std::max(Position{video_frame}, start_), {Reason::interrupted}};
    timeline_.run_frame({}, /*is_shown=*/false);
  } while (machine.ticks(seat_) <= number && !machine.fault());
  const auto& ticks = trace_of(video_frame).ticks;
  const auto tick = std::ranges::find(ticks, number, &FrameTrace::Tick::number);
  if (tick == ticks.end()) return end_within(video_frame).value();
  return {{video_frame, tick->index}, {Reason::arrived}};
}

ReplayDebuggee::Landing ReplayDebuggee::search_forward(const Motion& motion,
                                                       const IsInterrupted& is_interrupted) {
  StopFinder finder(motion, console());
  std::optional<std::uint32_t> from = position_.index;
  for (std::uint32_t video_frame = position_.video_frame;; ++video_frame, from.reset()) {
    const FrameTrace& trace = trace_of(video_frame);
    const std::optional<StopFinder::Found> found = finder.find(trace, from);
    const std::optional<Landing> end = end_within(video_frame);
    if (found && (!end || found->index <= end->position.index))
      return {{video_frame, static_cast<std::uint32_t>(found->index)}, found->stop};
    if (end) return *end;
    if (is_interrupted()) return {{video_frame, trace.size()}, {Reason::interrupted}};
  }
}

// The consoles run only forward. So this goes back to one keyframe after another, plays the stretch
// that follows it, and takes the last stop in that.
ReplayDebuggee::Landing ReplayDebuggee::search_backward(const Motion& motion,
                                                        const IsInterrupted& is_interrupted) {
  StopFinder finder(motion, console());
  std::optional<std::uint32_t> from = position_.index;
  for (std::uint32_t last = position_.video_frame;; from.reset()) {
    const std::uint32_t first = from || motion.is_step ? last : timeline_.keyframe_up_to(last);
    std::optional<StopFinder::Found> found;
    std::uint32_t found_in = 0;
    for (std::uint32_t video_frame = first; video_frame <= last; ++video_frame) {
      if (auto later = finder.find(trace_of(video_frame), from)) {
        found = std::move(later);
        found_in = video_frame;
      }
    }
    if (found && found->index < 0 && found_in > 0) found->index = trace_of(--found_in).size();
    if (found && found->index >= 0) {
      const Position position{found_in, static_cast<std::uint32_t>(found->index)};
      if (position >= start_) return {position, found->stop};
    }
    if (first <= start_.video_frame) return {start_, {Reason::history_begins}};
    if (is_interrupted()) return {{first, 0}, {Reason::interrupted}};
    last = first - 1;
  }
}

Stop ReplayDebuggee::land(Landing landing) {
  position_ = landing.position;
  const auto& ticks = trace_of(position_.video_frame).ticks;
  const auto tick = std::ranges::find(ticks, position_.index, &FrameTrace::Tick::index);
  machines::LiveMachine& machine = timeline_.machine();
  timeline_.seek_frame(position_.video_frame);
  InstructionCounter counter;
  observe::Observation observation(console());
  observation.begin(counter);
  // At the start of a tick it pauses only once that tick has its buttons and its `set` lines.
  if (tick == ticks.end()) console().pause_after(position_.index);
  machine.on_tick([&](std::size_t seat) {
    if (seat == seat_ && console().instructions() == position_.index)
      console().pause_after(position_.index);
  });
  timeline_.run_frame({}, /*is_shown=*/false);
  machine.on_tick({});
  registers_ = landing.stop.reason == Reason::breakpoint ? exact_registers(console())
                                                         : registers_outside_bios(console());
  return std::move(landing.stop);
}

}  // namespace framelock::debug
