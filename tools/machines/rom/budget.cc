#include "tools/machines/rom/budget.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "tools/base/text.h"
#include "tools/gba/symbols/instructions.h"

namespace framelock::machines {
namespace {

bool follows_call(const symbols::ElfImage& image, std::uint32_t word) {
  const std::uint32_t op = image.word_at((word & ~1U) - 4);
  return word % 2 == 1 ? symbols::is_thumb_call(op) : symbols::is_arm_call(op);
}

// Returns the instruction, and then the calls that seem to have led to it. A library's function,
// such as memset, often has no unwind table.
std::vector<std::uint32_t> suspects_of(const emulator::BadAccess& access,
                                       const symbols::ElfImage& image) {
  std::vector<std::uint32_t> suspects{access.pc};
  const auto add_caller = [&](std::uint32_t word) {
    if (follows_call(image, word)) suspects.push_back((word & ~1U) - 2);
  };
  add_caller(access.lr);
  std::ranges::for_each(access.stack, add_caller);
  return suspects;
}

std::string culprit_of(const emulator::BadAccess& access, const symbols::Symbols* elf) {
  std::string address = fmt::format("the instruction at 0x{:08X}", access.pc);
  if (elf == nullptr) return address;
  for (const std::uint32_t pc : suspects_of(access, elf->image())) {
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

Budget Budget::of(const emulator::ConsoleGroup& consoles, std::size_t seat) {
  return {consoles.lag_frames(seat), consoles.bad_accesses(seat),
          consoles[seat].bad_accesses(emulator::Accesses::stores),
          cpu_of(consoles.busy_cycles(seat), consoles.tick_cycles(seat),
                 consoles.frames_per_tick(seat))};
}

// A tick that overruns waits for another frame, and that time is not its own.
std::uint32_t Budget::cpu_of(std::uint32_t busy_cycles, std::uint32_t tick_cycles,
                             std::uint32_t frames_per_tick) {
  const std::uint32_t allowed = frames_per_tick * emulator::cycles_per_frame;
  return std::uint64_t{busy_cycles} * 1000 / std::clamp(tick_cycles, 1U, allowed);
}

std::vector<formats::Column> Budget::columns(const std::vector<formats::Column>& watched,
                                             emulator::SyncRule::Kind tick) {
  std::vector<formats::Column> all{{std::string(lag_frames_column)},
                                   {std::string(lag_streak_column)},
                                   {std::string(cpu_column), formats::Column::Kind::fraction, 10},
                                   {std::string(bad_accesses_column)},
                                   {std::string(bad_writes_column)}};
  for (formats::Column& lag :
       std::span(all).first(tick == emulator::SyncRule::Kind::frame ? 2 : 0)) {
    lag.why_unmeasured =
        lag.name +
        R"( cannot be measured under tick = "frame", where every video frame is a tick; )"
        R"(give the game file tick = "keys", or "call FUNCTION")";
  }
  const std::vector<std::string_view> taken = element_names(watched);
  std::erase_if(all, [&](const formats::Column& each) {
    return each.name != lag_frames_column && find_name(taken, each.name);
  });
  return all;
}

std::string describe(const emulator::BadAccess& access, const symbols::Symbols* elf) {
  return fmt::format("a {} of {} {} 0x{:08X}, by {}", access.is_store ? "write" : "read",
                     counted(access.size, "byte"), access.is_store ? "to" : "from", access.address,
                     culprit_of(access, elf));
}

}  // namespace framelock::machines
