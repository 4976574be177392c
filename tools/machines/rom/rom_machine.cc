#include "tools/machines/rom/rom_machine.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>

#include "tools/base/error.h"
#include "tools/base/file.h"

namespace framelock::machines {
using formats::first_game_column;

RomMachine::RomMachine(TunedPointer game)
    : Machine(game->rom->columns), runner_(std::move(game), false), rows_(runner_.seats()) {}

void RomMachine::step(const sim::Pads& pads) {
  screens_.clear();
  memory_.pads = pads;
  std::array<Budget, sim::max_players> last;
  std::ranges::transform(rows_, last.begin(), &RomRow::budget);
  advance(pads);
  for (std::size_t seat = 0; seat < rows_.size(); ++seat) note_row(seat, last[seat]);
}

void RomMachine::note_row(std::size_t seat, const Budget& last) {
  const RomRow& row = rows_[seat];
  row.check_keys(runner_.rom());
  if (row.hides_lag()) memory_.has_hidden_lag[seat] = 1;
  std::uint32_t& streak = memory_.lag_streak[seat];
  streak = row.budget.lag_frames > last.lag_frames ? streak + 1 : 0;
  FirstBad& first = first_bad_[seat];
  if (!first.access && row.budget.bad_accesses > last.bad_accesses)
    first.access = row.first_bad.access;
  if (!first.write && row.budget.bad_writes > last.bad_writes) first.write = row.first_bad.write;
  if (!never_read_) never_read_ = row.unread_watches();
  if (*never_read_ == row.unread_watches()) return;
  std::erase_if(*never_read_, [&](std::size_t watch) {
    return !std::ranges::binary_search(row.unread_watches(), watch);
  });
}

formats::Value RomMachine::read(std::size_t seat, std::size_t column) const {
  const LoadedRom& rom = runner_.rom();
  const std::size_t watch = column - first_game_column;
  if (watch < rom.watched.size()) return rows_[seat].value(rom, watch);
  const std::string& name = columns()[column].name;
  const Budget& now = rows_[seat].budget;
  const Budget& before = memory_.before_trace[seat];
  if (name == cpu_column) return {now.cpu};
  if (name == bad_accesses_column) return {now.bad_accesses - before.bad_accesses};
  if (name == bad_writes_column) return {now.bad_writes - before.bad_writes};
  check_lag_shows(seat, name);
  return {name == lag_streak_column ? memory_.lag_streak[seat]
                                    : now.lag_frames - before.lag_frames};
}

void RomMachine::read_row(std::size_t seat, std::span<formats::Value> row) const {
  rows_[seat].read_values(runner_.rom(), row.subspan(first_game_column));
}

void RomMachine::check_lag_shows(std::size_t seat, std::string_view column) const {
  if (memory_.has_hidden_lag[seat] == 0) return;
  const formats::GameFile& file = runner_.rom().file();
  throw InputError(
      file.path, file.tick_line,
      fmt::format(
          R"({} cannot be measured: the ticks come from an interrupt handler, which runs on )"
          R"(time even while the game is behind; write tick = "call FUNCTION", with one that )"
          "the main loop calls",
          column));
}

TickTime RomMachine::last_tick(std::size_t seat) const {
  const emulator::ConsoleGroup& consoles = runner_.consoles();
  return {consoles[seat].video_frame(), consoles.tick_cycles(seat), consoles.busy_cycles(seat),
          rows_[seat].hides_lag()};
}

std::string RomMachine::source_of(std::size_t seat, std::string_view column) const {
  const auto access = column == bad_accesses_column ? first_bad_[seat].access
                      : column == bad_writes_column ? first_bad_[seat].write
                                                    : std::nullopt;
  return access ? describe(*access, runner_.rom().files.symbols.get()) : "";
}

void RomMachine::write(std::size_t seat, std::size_t column, std::int64_t raw) {
  // A ROM remembers the last buttons in its own way, if at all.
  if (column == formats::buttons_column) return;
  screens_.clear();
  write_watch(seat, column, raw);
}

void RomMachine::begin_trace() {
  for (std::size_t seat = 0; seat < rows_.size(); ++seat) {
    memory_.before_trace[seat] = rows_[seat].budget;
  }
  memory_.has_hidden_lag = {};
  memory_.lag_streak = {};
  never_read_.reset();
  first_bad_ = {};
}

std::vector<std::string> RomMachine::finish() {
  std::vector<std::string> warnings;
  if (never_read_) warnings = runner_.warnings_of_keys();
  const LoadedRom& rom = runner_.rom();
  if (const auto& note = rom.files.staleness) warnings.push_back(*note);
  // Some parts of a struct, such as the far end of a list, may rightly never be there.
  std::map<std::size_t, std::ptrdiff_t> unread_by_line;
  for (const std::size_t watch : never_read_.value_or(std::vector<std::size_t>()))
    ++unread_by_line[rom.watched[watch].line];
  for (const formats::GameFile::Entry& entry : rom.file().watches) {
    if (unread_by_line[entry.line] < std::ranges::count(rom.watched, entry.line, &Watched::line))
      continue;
    warnings.push_back(fmt::format(
        "{}: {} could not be read on any frame: it was out of scope, behind a null pointer, or in "
        "an overlay that was not loaded",
        printable_path(rom.file().path), entry.name));
  }
  return warnings;
}

Screen RomMachine::screen(std::size_t seat) {
  if (!capture_) capture_.emplace(runner_.game());
  if (screens_.empty()) screens_ = capture_->capture(moment());
  return screens_[seat];
}

Bytes RomMachine::state_bytes() const {
  Bytes state(runner_.rom().state_size);
  for (std::uint32_t address = runner_.rom().state_address; std::uint8_t & byte : state) {
    byte = static_cast<std::uint8_t>(runner_.console(0).read(address++, 1));
  }
  return state;
}

void RomMachine::save(Bytes& bytes) const {
  whole_snapshot_.clear();
  save_consoles(whole_snapshot_);
  TunedRom::First& base = runner_.game()->base;
  std::call_once(base.once, [&] { base.snapshot = whole_snapshot_; });
  emulator::put_difference(bytes, whole_snapshot_, base.snapshot);
  emulator::put(bytes, memory_);
  for (const RomRow& row : rows_) row.save(bytes);
}

void RomMachine::load(std::span<const std::uint8_t> snapshot) {
  screens_.clear();
  emulator::take_difference(snapshot, whole_snapshot_, runner_.game()->base.snapshot);
  emulator::ByteView consoles = whole_snapshot_;
  load_consoles(consoles);
  emulator::take(snapshot, memory_);
  for (RomRow& row : rows_) row.load(snapshot);
}

}  // namespace framelock::machines
