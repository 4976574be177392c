#include "tools/inspect/debug/stop_finder.h"

#include <algorithm>
#include <utility>

#include "tools/gba/symbols/target.h"

namespace framelock::debug {
namespace {

StopFinder::Found at_breakpoint(const FrameTrace::Run& run, std::uint32_t address) {
  return {run.index + (address - run.address) / run.width, {Stop::Reason::breakpoint}};
}

}  // namespace

// At a tie the watchpoint is reported, since gdb can see a breakpoint from the pc.
std::optional<StopFinder::Found> StopFinder::find(const FrameTrace& trace,
                                                  std::optional<std::uint32_t> from) {
  const auto& accesses = trace.accesses;
  const auto after = [&](std::uint32_t index) {
    return std::ranges::upper_bound(accesses, index, {}, &FrameTrace::Access::index);
  };
  const bool seeks_instruction = motion_.is_step || !motion_.breakpoints.empty();
  std::optional<Found> found;
  if (motion_.is_backward) {
    if (seeks_instruction) found = last_instruction(trace, from.value_or(trace.size()));
    const auto end = from ? after(*from) : accesses.end();
    if (end != accesses.begin() && (!found || end[-1].index > found->index))
      return Found{std::int64_t{end[-1].index} - 1, {Stop::Reason::watchpoint, end[-1].hit}};
  } else {
    if (seeks_instruction) found = first_instruction(trace, from.value_or(0));
    const auto next = from ? after(*from) : accesses.begin();
    if (next != accesses.end() && (!found || next->index <= found->index))
      return Found{next->index, {Stop::Reason::watchpoint, next->hit}};
  }
  return found;
}

std::optional<StopFinder::Found> StopFinder::first_instruction(const FrameTrace& trace,
                                                               std::uint32_t from) {
  for (auto run = std::ranges::upper_bound(trace.runs, from, {}, &Run::end_index);
       run != trace.runs.end(); ++run) {
    if (run->address == emulator::irq_vector) ++interrupts_entered_;
    const std::uint32_t first = std::max(run->index, from) + (has_moved_ ? 0 : 1);
    has_moved_ = true;
    for (std::uint32_t index = first; motion_.is_step && index < run->end_index(); ++index) {
      if (can_end_step(*run, index)) return Found{index};
    }
    const auto next = motion_.breakpoints.lower_bound(run->address_at(first));
    if (next != motion_.breakpoints.end() && *next < run->address_at(run->end_index()))
      return at_breakpoint(*run, *next);
    if (interrupts_entered_ > 0 && ends_interrupt(*run)) --interrupts_entered_;
  }
  return std::nullopt;
}

std::optional<StopFinder::Found> StopFinder::last_instruction(const FrameTrace& trace,
                                                              std::uint32_t from) {
  for (auto run = std::ranges::lower_bound(trace.runs, from, {}, &Run::index);
       run != trace.runs.begin();) {
    --run;
    const std::uint32_t end = std::min(run->end_index(), from);
    if (end == run->end_index() && ends_interrupt(*run)) ++interrupts_entered_;
    for (std::uint32_t index = end; motion_.is_step && index-- > run->index;) {
      if (can_end_step(*run, index)) return Found{index};
    }
    auto last = motion_.breakpoints.lower_bound(run->address_at(end));
    if (last != motion_.breakpoints.begin() && *--last >= run->address)
      return at_breakpoint(*run, *last);
    if (interrupts_entered_ > 0 && run->address == emulator::irq_vector) --interrupts_entered_;
  }
  return std::nullopt;
}

// The CPU runs Thumb's BL as two instructions, and gdb takes it for one.
bool StopFinder::can_end_step(const Run& run, std::uint32_t index) const {
  constexpr std::uint32_t second_half_of_bl = 0xF800;
  if (interrupts_entered_ > 0 || run.address < symbols::bios_end) return false;
  return run.width == 4 || code_.read(run.address_at(index), 2) < second_half_of_bl;
}

bool StopFinder::ends_interrupt(const Run& run) const {
  constexpr std::uint32_t subs_pc_lr_4 = 0xE25E'F004;
  return run.address < symbols::bios_end && run.width == 4 &&
         code_.read(run.address_at(run.end_index() - 1), 4) == subs_pc_lr_4;
}

}  // namespace framelock::debug
