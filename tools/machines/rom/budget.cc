#include "tools/machines/rom/budget.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "tools/base/text.h"

namespace framelock::machines {
namespace {

std::string culprit_of(const emulator::BadAccess& access, const symbols::Symbols* elf) {
  const std::string address = fmt::format("the instruction at 0x{:08X}", access.pc);
  if (elf == nullptr) return address;
  // A library's function, such as memcpy, is blamed on its caller.
  for (const std::uint32_t pc : {access.pc, (access.lr & ~1U) - 2}) {
    const std::optional<symbols::SourceLine> place = elf->source_line(pc);
    if (!place) continue;
    std::error_code ignored;
    return fmt::format("{}:{}{}", std::filesystem::proximate(place->file, ignored).string(),
                       place->line, place->function.empty() ? "" : " in " + place->function);
  }
  const std::optional<std::string> function = elf->image().function_at(access.pc);
  return function ? fmt::format("{} in {}", address, *function) : address;
}

}  // namespace

Budget Budget::of(const emulator::ConsoleGroup& consoles, std::size_t seat,
                  std::uint32_t frames_per_tick) {
  // A tick that overruns waits for another frame, and that time is not its own.
  const std::uint64_t time = std::clamp<std::uint64_t>(
      consoles.tick_cycles(seat), 1, std::uint64_t{frames_per_tick} * emulator::cycles_per_frame);
  return {consoles.lag_frames(seat), consoles.bad_accesses(seat),
          static_cast<std::uint32_t>(std::uint64_t{consoles.busy_cycles(seat)} * 1000 / time)};
}

std::vector<formats::Column> Budget::columns(const std::vector<formats::Column>& watched,
                                             emulator::SyncRule::Kind tick) {
  std::vector<formats::Column> all{{std::string(lag_frames_column)},
                                   {std::string(cpu_column), formats::Column::Kind::fraction, 10},
                                   {std::string(bad_accesses_column)}};
  if (tick == emulator::SyncRule::Kind::frame) {
    all[0].why_unmeasured =
        R"(lag_frames cannot be measured under tick = "frame", where every video frame is a tick; )"
        R"(give the game file tick = "keys", or "call FUNCTION")";
  }
  const std::vector<std::string_view> taken = element_names(watched);
  std::erase_if(
      all, [&](const formats::Column& each) { return find_name(taken, each.name).has_value(); });
  return all;
}

std::string describe(const emulator::BadAccess& access, const symbols::Symbols* elf) {
  return fmt::format("a {} of {} {} 0x{:08X}, by {}", access.is_store ? "write" : "read",
                     counted(access.size, "byte"), access.is_store ? "to" : "from", access.address,
                     culprit_of(access, elf));
}

}  // namespace framelock::machines
