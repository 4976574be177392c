#include "tools/machines/rom/diagnosis.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/base/text.h"

namespace framelock::machines {
namespace {

std::optional<std::string> function_at(const LoadedRom& rom, std::uint32_t address) {
  return rom.files.symbols ? rom.files.symbols->image().function_at(address) : std::nullopt;
}

std::string place_of(const LoadedRom& rom, std::uint32_t address) {
  const auto function = function_at(rom, address);
  return function ? "in " + *function : fmt::format("at 0x{:08X}", address);
}

// Thumb code calls through a pointer by way of a stub, which is no help to name.
std::uint32_t source_of_jump(const LoadedRom& rom, const emulator::Crash& crash) {
  const auto function = function_at(rom, crash.last_jump);
  const bool is_stub = !function || function->starts_with("_call_via_");
  return is_stub && crash.last_jump >= symbols::bios_end ? (crash.return_address & ~1U) - 2
                                                         : crash.last_jump;
}

// A Rust panic is printed by the runtime, which is no help to name.
std::string place_of_fatal_print(const LoadedRom& rom, const emulator::Console& console,
                                 std::uint32_t address) {
  constexpr std::size_t deepest_runtime = 12;
  const auto is_runtime = [](std::string_view name) {
    return name.starts_with("core::") || name.starts_with("agb::") ||
           name.ends_with("rust_begin_unwind");
  };
  if (!is_runtime(function_at(rom, address).value_or(""))) return place_of(rom, address);
  const std::vector<std::string> stack = rom.files.symbols->backtrace(console, deepest_runtime);
  const auto own = std::ranges::find_if_not(stack, is_runtime);
  return own != stack.end() ? "in " + *own : place_of(rom, address);
}

std::string describe_crash(const LoadedRom& rom, const emulator::Console& console,
                           const emulator::Crash& crash) {
  using Kind = emulator::Crash::Kind;
  if (crash.kind == Kind::fatal_print) {
    std::string message(trim(crash.message.data()));
    std::ranges::replace(message, '\n', ' ');
    return fmt::format("crashed {}: it printed a fatal error: {}",
                       place_of_fatal_print(rom, console, crash.address), message);
  }
  if (crash.kind == Kind::breakpoint) {
    return fmt::format("crashed {}: it ran BKPT, which is undefined on a GBA, at 0x{:08X}",
                       place_of(rom, crash.address), crash.address);
  }
  if (crash.kind == Kind::bad_instruction) {
    return fmt::format(
        "crashed {}: it ran an undefined instruction, as a trap does, at 0x{:08X}",
        place_of(rom, function_at(rom, crash.address) ? crash.address : source_of_jump(rom, crash)),
        crash.address);
  }
  if (crash.last_jump < symbols::bios_end) {
    return fmt::format("crashed: an interrupt came, and its handler's address is 0x{:08X}",
                       crash.address);
  }
  return fmt::format("crashed {}: it jumped to 0x{:08X}, where there is no code",
                     place_of(rom, source_of_jump(rom, crash)), crash.address);
}

std::string describe_hang(const LoadedRom& rom, const emulator::Console& console,
                          std::uint32_t frames) {
  constexpr std::size_t callers_named = 4;
  const symbols::Registers registers = console.registers();
  const std::vector<std::string> stack = rom.files.symbols
                                             ? rom.files.symbols->backtrace(console, callers_named)
                                             : std::vector<std::string>();
  const std::string place = stack.empty() ? fmt::format("at 0x{:08X}", registers.r.back())
                                          : fmt::format("in {}", fmt::join(stack, ", from "));
  const bool is_call = rom.sync.kind == emulator::SyncRule::Kind::call;
  return fmt::format(
      "had no tick for {} video frames, and is {}; it hangs, or {}. If it only pauses, raise "
      "timeout",
      frames, place,
      is_call ? R"(does not call its tick function here: try tick = "keys")"
              : R"(reads no keys here: try tick = "frame")");
}

// Where the CPU has left the code, it can be unwound no further than the jump.
std::vector<std::uint32_t> stack_of(const LoadedRom& rom, const emulator::Console& console) {
  using Kind = emulator::Crash::Kind;
  const std::optional<emulator::Crash>& crash = console.crash();
  if (crash && (crash->kind == Kind::wild_jump || !function_at(rom, crash->address))) {
    const std::uint32_t call = (crash->return_address & ~1U) - 2;
    const std::uint32_t jump = source_of_jump(rom, *crash);
    // The run of code that ends in a call begins some lines above it.
    const bool is_call = call >= jump && function_at(rom, call) == function_at(rom, jump);
    return {is_call ? call : jump};
  }
  std::vector<std::uint32_t> stack = rom.files.symbols->stack(console);
  if (!crash) return stack;
  if (!stack.empty() && stack[0] == console.registers().r.back()) stack.erase(stack.begin());
  stack.insert(stack.begin(), crash->address);
  return stack;
}

}  // namespace

std::optional<Fault> diagnose(const LoadedRom& rom, const emulator::ConsoleGroup& consoles) {
  using emulator::ConsoleGroup;
  const std::optional<ConsoleGroup::Failure> failure = consoles.failure();
  if (!failure) return std::nullopt;
  const auto& [seat, cause] = *failure;
  std::string what;
  if (const auto* crash = std::get_if<emulator::Crash>(&cause)) {
    what = describe_crash(rom, consoles[seat], *crash);
  } else if (const auto* mode = std::get_if<ConsoleGroup::UncarriedMode>(&cause)) {
    what = fmt::format(
        "uses the link port's {} mode, and the cable carries only multi-player mode "
        "and normal 8- and 32-bit mode",
        mode->name);
  } else {
    what = describe_hang(rom, consoles[seat], std::get<ConsoleGroup::Hang>(cause).frames);
  }
  Fault fault(fmt::format("{}{} {}", rom.file().rom.path.string(),
                          consoles.size() > 1 ? fmt::format(" on console {}", seat + 1) : "", what),
              consoles[seat].log());
  fault.is_slow = std::holds_alternative<ConsoleGroup::Hang>(cause);
  if (rom.files.symbols && !std::holds_alternative<ConsoleGroup::UncarriedMode>(cause))
    fault.stack = stack_of(rom, consoles[seat]);
  return fault;
}

}  // namespace framelock::machines
