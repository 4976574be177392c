#include "tools/machines/rom/rom_row.h"

#include <algorithm>

#include "tools/base/error.h"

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

void RomRow::read(const TunedRom& game, const emulator::Console& console) {
  const LoadedRom& rom = *game.rom;
  symbols::Reader reader(console);
  raws_.resize(rom.watched.size());
  rom.row_reader.read(console, reader, raws_, unread_watches_);
  hides_lag_ = rom.sync.kind != emulator::SyncRule::Kind::frame && has_interrupted_work(console);
  stale_watches_.clear();
  lost_keys_.clear();
  find_refused(game, reader);
  find_registers(game, console);
}

void RomRow::find_refused(const TunedRom& game, symbols::Reader& reader) {
  const LoadedRom& rom = *game.rom;
  for (std::size_t i = 0; i < rom.watched.size(); ++i) {
    const auto& [parts, is_digest, line] = rom.watched[i];
    if (!is_digest && !std::ranges::binary_search(unread_watches_, i)) continue;
    const auto refused = std::ranges::find_if(
        parts, [&](const symbols::Part& part) { return reader.refuses(part.watch); });
    if (refused != parts.end())
      stale_watches_.push_back({i, static_cast<std::size_t>(refused - parts.begin())});
  }
  for (std::size_t i = 0; i < rom.keys.size(); ++i) {
    if (game.key_values[i] && reader.loses_writes(rom.keys[i].watch)) lost_keys_.push_back(i);
  }
}

void RomRow::find_registers(const TunedRom& game, const symbols::Target& console) {
  const LoadedRom& rom = *game.rom;
  if (!rom.register_check || !rom.register_check->is_in_closed_loop(console)) return;
  const auto caching = [&](const std::optional<symbols::Global>& global,
                           const symbols::Watch& watch) {
    return global ? rom.register_check->caching(console, *global, watch) : symbols::Caching();
  };
  for (std::size_t i = 0; i < rom.watched.size(); ++i) {
    const std::vector<symbols::Part>& parts = rom.watched[i].parts;
    const auto stale = std::ranges::find_if(parts, [&](const symbols::Part& part) {
      return caching(part.global, part.watch).is_stale;
    });
    if (stale != parts.end())
      stale_watches_.push_back({i, static_cast<std::size_t>(stale - parts.begin())});
  }
  for (std::size_t i = 0; i < rom.keys.size(); ++i) {
    if (game.key_values[i] && caching(rom.keys[i].global, rom.keys[i].watch).loses_writes)
      lost_keys_.push_back(i);
  }
}

void RomRow::refuse(const LoadedRom& rom, StaleWatch stale) {
  const Watched& watched = rom.watched[stale.watch];
  const auto& [suffix, watch, global] = watched.parts[stale.part];
  const std::string& name = rom.columns[formats::first_game_column + stale.watch].name;
  throw InputError(rom.file().path, watched.line,
                   global ? global->why_stale() : name + ": " + watch.refusal());
}

formats::Value RomRow::value(const LoadedRom& rom, std::size_t watch) const {
  const auto stale = std::ranges::find(stale_watches_, watch, &StaleWatch::watch);
  if (stale != stale_watches_.end()) refuse(rom, *stale);
  if (std::ranges::binary_search(unread_watches_, watch)) return {formats::Value::unreadable};
  return rom.columns[formats::first_game_column + watch].value_of(raws_[watch]);
}

void RomRow::read_values(const LoadedRom& rom, std::span<formats::Value> values) const {
  if (!stale_watches_.empty()) refuse(rom, stale_watches_.front());
  for (std::size_t watch = 0; watch < raws_.size(); ++watch)
    values[watch] = rom.columns[formats::first_game_column + watch].value_of(raws_[watch]);
  for (const std::size_t watch : unread_watches_) values[watch] = {formats::Value::unreadable};
}

void RomRow::check_keys(const LoadedRom& rom) const {
  if (lost_keys_.empty()) return;
  const LoadedRom::Key& key = rom.keys[lost_keys_.front()];
  throw InputError(
      rom.file().path, rom.file().keys[lost_keys_.front()].line,
      key.global ? key.global->why_writes_are_lost() : key.watch.why_writes_are_lost());
}

void RomRow::save(emulator::Bytes& snapshot) const {
  emulator::put_vector(snapshot, raws_);
  emulator::put_vector(snapshot, stale_watches_);
  for (const auto* list : {&unread_watches_, &lost_keys_}) emulator::put_vector(snapshot, *list);
  emulator::put(snapshot, budget, hides_lag_);
}

void RomRow::load(emulator::ByteView& snapshot) {
  emulator::take_vector(snapshot, raws_);
  emulator::take_vector(snapshot, stale_watches_);
  for (auto* list : {&unread_watches_, &lost_keys_}) emulator::take_vector(snapshot, *list);
  emulator::take(snapshot, budget, hides_lag_);
}

}  // namespace framelock::machines
