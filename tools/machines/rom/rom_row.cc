#include "tools/machines/rom/rom_row.h"

#include <algorithm>

namespace framelock::machines {
namespace {

// The BIOS saves six registers on the interrupts' stack, and last of all where to go back to.
bool has_interrupted_work(const symbols::Target& console) {
  constexpr std::uint32_t irq_mode = 0x12;
  constexpr std::uint32_t pop_of_six_registers = 0xE8BD'500F;
  constexpr std::uint32_t branch_to_itself = 0xEAFF'FFFE, thumb_branch_to_itself = 0xE7FE;
  constexpr std::uint32_t usual_top = 0x0300'7FA0;
  constexpr std::uint32_t most_saved_bytes = 64;
  const symbols::Registers registers = console.registers();
  bool is_in_handler = (registers.cpsr & 0x1F) == irq_mode;
  const std::uint32_t stack = is_in_handler ? registers.r[13] : registers.irq.sp;
  if (stack == usual_top) return false;
  // A dispatcher that leaves that mode first saves its own way back into the BIOS.
  for (std::uint32_t at = stack; at < stack + most_saved_bytes && !is_in_handler; at += 4) {
    const auto word = static_cast<std::uint32_t>(symbols::load(console, at, 4).value_or(1));
    is_in_handler =
        word < symbols::bios_end && word % 4 == 0 && console.read(word, 4) == pop_of_six_registers;
  }
  if (!is_in_handler) return false;
  if (usual_top - stack > 0xA0) return true;
  const std::uint32_t pc = console.read(usual_top - 4, 4) - 4;
  return pc >= symbols::bios_end && symbols::load(console, pc, 2) != thumb_branch_to_itself &&
         symbols::load(console, pc, 4) != branch_to_itself;
}

}  // namespace

void RomRow::read(const TunedRom& game, const symbols::Target& console) {
  const LoadedRom& rom = *game.rom;
  symbols::Reader reader(console);
  raws_.clear();
  unread_watches_.clear();
  for (const symbols::Watch& watch : rom.watches) {
    const std::optional<std::int64_t> raw = reader.read(watch);
    if (!raw) unread_watches_.push_back(raws_.size());
    raws_.push_back(raw.value_or(formats::Value::unreadable));
  }
  hides_lag_ = rom.sync.kind != emulator::SyncRule::Kind::frame && has_interrupted_work(console);
}

formats::Value RomRow::value(const LoadedRom& rom, std::size_t watch) const {
  const std::int64_t raw = raws_[watch];
  if (raw != formats::Value::unreadable || std::ranges::binary_search(unread_watches_, watch))
    return {raw};
  return rom.columns[formats::first_game_column + watch].value_of(raw);
}

void RomRow::save(emulator::Bytes& snapshot) const {
  emulator::put_vector(snapshot, raws_);
  emulator::put_vector(snapshot, unread_watches_);
  emulator::put(snapshot, lag_frames, hides_lag_);
}

void RomRow::load(emulator::ByteView& snapshot) {
  emulator::take_vector(snapshot, raws_);
  emulator::take_vector(snapshot, unread_watches_);
  emulator::take(snapshot, lag_frames, hides_lag_);
}

}  // namespace framelock::machines
