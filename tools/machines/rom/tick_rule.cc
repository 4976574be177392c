#include "tools/machines/rom/tick_rule.h"

#include <algorithm>
#include <array>

#include "tools/base/error.h"
#include "tools/base/text.h"
#include "tools/gba/emulator/console_group.h"

namespace framelock::machines {
using emulator::SyncRule;
namespace {

// Counts the reads of the keys that the function makes before any other code makes one.
std::uint32_t first_reads_by(std::string_view function, const RomFiles& files,
                             emulator::ByteView save) {
  constexpr std::uint32_t most_reads = 16;
  const symbols::Symbols& elf = files.symbols_for("a tick function");
  const std::vector<symbols::CodeRange> code = elf.function_code(function);
  const std::array seats{emulator::ConsoleGroup::Seat{
      files.image, {false, save, files.is_multiboot, {SyncRule::Kind::keys}}}};
  emulator::ConsoleGroup consoles(seats);
  const auto keypad = [&](std::size_t) -> std::optional<emulator::Buttons> {
    const bool is_inside = std::ranges::any_of(
        elf.stack(consoles[0]), [&](std::uint32_t pc) { return any_contains(code, pc); });
    if (!is_inside || consoles.ticks(0) == most_reads) return std::nullopt;
    return emulator::Buttons{};
  };
  while (consoles.run_frame(keypad) && !consoles.failure()) continue;
  // A function that goes on reading them is part of the game's loop.
  return consoles.ticks(0) == most_reads ? 0 : consoles.ticks(0);
}

}  // namespace

TickRule parse_tick(std::string_view text, const RomFiles& files, emulator::ByteView save) {
  constexpr std::array<std::string_view, 4> names{"keys", "keys-once", "frame", "call"};
  constexpr std::array kinds{SyncRule::Kind::keys, SyncRule::Kind::keys_once, SyncRule::Kind::frame,
                             SyncRule::Kind::call};
  TickRule rule{{kinds[index_among(names, take_word(text), "tick")]}};
  std::string_view rest = text;
  if (rule.kind == SyncRule::Kind::keys && take_word(rest) == "after" && !trim(rest).empty()) {
    rule.skipped = first_reads_by(trim(rest), files, save);
    return rule;
  }
  const std::string_view function = trim(text);
  if (function.empty() == (rule.kind == SyncRule::Kind::call)) {
    throw InputError(
        R"(tick is "keys", "keys-once", "frame" or "call FUNCTION", or "keys after FUNCTION")");
  }
  if (function.empty()) return rule;
  const symbols::Symbols& elf = files.symbols_for("a tick function");
  for (const symbols::Symbol& symbol : elf.function_symbols(function)) {
    rule.functions.push_back({symbol.address, symbol.size});
    rule.overlay = elf.image().overlay_of(symbol);
  }
  return rule;
}

}  // namespace framelock::machines
