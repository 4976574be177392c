#include "tools/observe/code_log.h"

#include <deque>

#include "tools/gba/symbols/target.h"
#include "tools/observe/rerun.h"

namespace framelock::observe {
namespace {

constexpr std::uint32_t ewram_bytes = 0x4'0000;
constexpr std::uint32_t iwram_bytes = 0x8000;

// The two RAMs and the cartridge lie end to end. Nothing else holds a line of the game.
std::optional<std::size_t> halfword_of(std::uint32_t address) {
  if (address >= symbols::cartridge_start)
    return (ewram_bytes + iwram_bytes + address % emulator::max_rom_bytes) / 2;
  if (address >> 24 == 3) return (ewram_bytes + address % iwram_bytes) / 2;
  if (address >> 24 == 2) return address % ewram_bytes / 2;
  return std::nullopt;
}

LoggedPlay log_play(const machines::Playable& playable, bool from_power_on,
                    std::optional<std::size_t> only_seat) try {
  Rerun rerun(playable, {.from_power_on = from_power_on});
  std::deque<CodeLog> logs(rerun.consoles().size());
  LoggedPlay play;
  const auto take = [&](std::size_t seat) {
    for (const Hit& hit : logs[seat].hits())
      play.hits.emplace_back(hit).seat = static_cast<std::uint8_t>(seat);
    logs[seat].truncate(0);
  };
  const auto observe = [&](std::size_t seat, bool is_on) {
    rerun.consoles()[seat].observe(is_on && only_seat.value_or(seat) == seat ? &logs[seat]
                                                                             : nullptr);
  };
  for (std::size_t seat = 0; seat < logs.size(); ++seat) observe(seat, from_power_on);
  try {
    rerun.play_to(rerun.length(), [&](std::size_t seat, std::uint32_t ticks) {
      if (ticks == 0 || ticks == rerun.length()) observe(seat, ticks < rerun.length());
      // A line is logged again within the trace, where it has a frame to lead to.
      if (ticks == rerun.untraced_ticks()) take(seat);
      if (ticks >= rerun.untraced_ticks()) logs[seat].set_frame(ticks - rerun.untraced_ticks() + 1);
    });
  } catch (const machines::Fault& fault) {
    play.fault = fault;
  }
  for (std::size_t seat = 0; seat < logs.size(); ++seat) take(seat);
  return play;
} catch (const machines::Fault& fault) {
  return {{}, fault};
}

}  // namespace

void CodeLog::on_run(const emulator::InstructionRun& run) {
  const std::optional<std::size_t> first = halfword_of(run.start);
  if (!first) return;
  const std::uint32_t stride = run.width / 2;
  const std::uint32_t size = run.size();
  if (ways_.size() < *first + std::size_t{size} * stride) ways_.resize(2 * *first + 0x1000);
  std::uint8_t* seen = &ways_[*first];
  const auto note = [&](std::uint32_t index, Hit::Way way) {
    if ((*seen & way) == 0) [[unlikely]] {
      *seen |= way;
      hits_.push_back({run.address(index), way, frame_});
    }
    seen += stride;
  };
  const std::uint32_t straight = run.jumps() ? size - 1 : size;
  std::uint64_t skipped = run.skipped;
  for (std::uint32_t i = 0; i < straight; ++i, skipped >>= 1)
    note(i, skipped % 2 == 0 ? Hit::went_on : Hit::skipped);
  if (straight < size) note(straight, Hit::jumped);
}

void CodeLog::truncate(std::size_t count) {
  for (; hits_.size() > count; hits_.pop_back()) {
    if (const auto halfword = halfword_of(hits_.back().address))
      ways_[*halfword] &= ~hits_.back().way;
  }
}

LoggedPlay log_replay(const machines::Playable& playable, std::optional<std::size_t> seat) {
  return log_play(playable, /*from_power_on=*/false, seat);
}

LoggedPlay log_setup(const machines::GamePointer& game, std::optional<std::size_t> seat) {
  return log_play({.game = game}, /*from_power_on=*/true, seat);
}

}  // namespace framelock::observe
