#include "tools/gba/symbols/closed_loop.h"

#include <algorithm>

#include "tools/gba/symbols/unwind_emulator.h"

namespace framelock::symbols {
namespace {

// What some code does outside its registers and its stack.
struct Effects {
  bool writes_ram = false;
  bool uses_hardware = false;
  bool calls_hardware = false;  // in another function
  bool reads_keys = false;
  bool waits = false;
};

// The compiler does not count its helpers for division, floats and wide shifts as calls.
bool is_arithmetic_helper(std::string_view name) {
  const bool has_operand_count = name.ends_with('2') || name.ends_with('3') || name.ends_with('4');
  return name.starts_with("__") && name.find("mem") == name.npos &&
         (name.find("__aeabi_") != name.npos || has_operand_count);
}

class EffectFinder {
 public:
  // Only calls within `unit` are analysed. Without DWARF, `unit` is empty.
  EffectFinder(const DebugFile& file, const Target& console, const Die& unit)
      : file_(file), console_(console), unit_(unit) {}

  bool is_transparent(std::uint32_t callee) const { return !of_call(callee).writes_ram; }

  Effects of(const DataFlow& flow, bool only_in_loop) const {
    constexpr std::uint32_t io = 0x0400'0000, display_status = io + 4, scanline = io + 6,
                            keys = io + 0x130;
    const auto counts = [&](std::uint32_t pc) { return !only_in_loop || flow.loop.contains(pc); };
    Effects effects{.writes_ram = flow.was_stopped_by_call};
    for (const Access& access : flow.accesses) {
      if (!counts(access.pc)) continue;
      const std::uint32_t address = access.address.value_or(0);
      const bool is_hardware = address >= io && address < cartridge_start;
      effects.writes_ram |= access.is_store && !is_hardware;
      effects.uses_hardware |= is_hardware;
      effects.reads_keys |= (address & ~1U) == keys;
      effects.waits |= !access.is_store && (address == display_status || address == scanline);
    }
    for (const auto& [pc, number] : flow.bios_calls) {
      constexpr std::uint32_t halt = 2, vblank_intr_wait = 5;
      effects.uses_hardware |= counts(pc);
      effects.waits |= counts(pc) && number >= halt && number <= vblank_intr_wait;
    }
    for (const auto& [pc, callee] : flow.calls) {
      const Effects inner = counts(pc) ? of_call(callee) : Effects();
      effects.uses_hardware |= inner.uses_hardware;
      effects.calls_hardware |= inner.uses_hardware;
      effects.reads_keys |= inner.reads_keys;
      effects.waits |= inner.waits;
    }
    return effects;
  }

 private:
  Effects of_call(std::uint32_t callee) const {
    // A callee that is still being analysed, as in a recursion, is assumed to write RAM.
    const auto [entry, is_new] = known_.try_emplace(callee, Effects{.writes_ram = true});
    const Symbol* function = file_.image().function_symbol_at(callee);
    if (!is_new || function == nullptr) return entry->second;
    if (is_arithmetic_helper(function->linker_name)) return entry->second = {};
    // The linker's veneers, and _call_via_r3 and its like, lead on to unknown code.
    const bool is_stub =
        function->linker_name.starts_with("__") || function->linker_name.starts_with("_call_via");
    const bool is_seen =
        unit_ && file_.code().unit_at(callee).id() == unit_.id() && callee == function->address;
    if (is_stub || !is_seen || known_.size() > most_callees) return entry->second;
    const auto flow =
        DataFlow::of_function(file_.image(), console_, *function,
                              [this](std::uint32_t next) { return is_transparent(next); });
    return entry->second = of(flow, false);
  }

  static constexpr std::size_t most_callees = 32;

  const DebugFile& file_;
  const Target& console_;
  Die unit_;
  mutable std::map<std::uint32_t, Effects> known_;
};

// GCC lists its flags in the producer string, and the last -O counts.
bool is_unoptimised(std::string_view producer) {
  if (!producer.starts_with("GNU C") || producer.find(" -") == producer.npos) return false;
  const std::size_t flag = producer.rfind(" -O");
  return flag == producer.npos || producer.substr(flag).starts_with(" -O0") ||
         producer.substr(flag).starts_with(" -Og");
}

std::uint32_t frame_bytes_at(const DebugFile& file, const CpuState& cpu) {
  const FrameRule* rule = file.rule_at(cpu.pc - cpu.is_in_call);
  if (rule == nullptr) return 0;
  return difference(sum(cpu.r[rule->cfa_register], rule->cfa_offset), cpu.r[stack_pointer])
      .value_or(0);
}

}  // namespace

std::optional<ClosedLoop> ClosedLoop::around(const DebugFile& file, const Target& console) {
  constexpr int most_frames = 5;
  std::optional<CpuState> cpu = CpuState(console.registers());
  for (int depth = 0; cpu && depth < most_frames; ++depth, cpu = run_to_exit(console, *cpu)) {
    if (cpu->pc < bios_end) continue;
    const Symbol* function = file.image().function_symbol_at(cpu->pc);
    if (function == nullptr || function->size == 0 || file.image().is_overlaid(cpu->pc)) break;
    const std::uint32_t frame_bytes = frame_bytes_at(file, *cpu);
    const std::lock_guard lock(file.mutex());
    const Die unit = file.code().unit_at(cpu->pc);
    if (is_unoptimised(unit.text(DW_AT_producer))) break;
    const auto finder = std::make_shared<EffectFinder>(file, console, unit);
    const DataFlow::Request request{
        console, *function, *cpu, frame_bytes,
        [finder](std::uint32_t callee) { return finder->is_transparent(callee); }};
    DataFlow flow(file.image(), request);
    // A function that only waits or reads the keys is a part of its caller's loop.
    if (flow.has_exit && finder->is_transparent(function->address)) continue;
    const Effects effects = finder->of(flow, true);
    if (!effects.reads_keys && !effects.waits) break;
    return ClosedLoop{request,
                      std::move(flow),
                      unit,
                      symbols::is_by_gcc(unit),
                      effects.reads_keys,
                      !symbols::is_by_gcc(unit) || !effects.calls_hardware};
  }
  return std::nullopt;
}

}  // namespace framelock::symbols
