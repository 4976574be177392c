#include "tools/machines/rom/loaded_rom.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/gba/emulator/console.h"

namespace framelock::machines {
using emulator::SyncRule;
using formats::Column;
using formats::GameFile;
namespace {

symbols::WatchSpec spec_of(const GameFile::Place& place) {
  return {place.path,
          place.symbol,
          static_cast<std::uint32_t>(place.offset),
          place.address,
          place.type,
          place.scale == 0 ? std::nullopt : std::optional(static_cast<double>(place.scale))};
}

SyncRule parse_tick(std::string_view text, const RomFiles& files) {
  constexpr std::array<std::string_view, 4> names{"keys", "keys-once", "frame", "call"};
  constexpr std::array kinds{SyncRule::Kind::keys, SyncRule::Kind::keys_once, SyncRule::Kind::frame,
                             SyncRule::Kind::call};
  const SyncRule::Kind kind = kinds[index_among(names, take_word(text), "tick")];
  const std::string_view function = trim(text);
  if (function.empty() == (kind == SyncRule::Kind::call)) {
    throw InputError(R"(tick is "keys", "keys-once", "frame" or "call FUNCTION")");
  }
  SyncRule rule{kind};
  if (function.empty()) return rule;
  const symbols::Symbols& elf = files.symbols_for("a tick function");
  for (const symbols::Symbol& symbol : elf.function_symbols(function)) {
    rule.functions.push_back({symbol.address, symbol.size});
    rule.overlay = elf.image().overlay_of(symbol);
  }
  return rule;
}

std::vector<emulator::Bytes> read_saves(const GameSource& source) {
  const GameFile& file = source.file;
  std::vector<emulator::Bytes> saves(static_cast<std::size_t>(source.scenario.player_count));
  if (file.save.is_given() && source.scenario.saves.empty()) {
    const std::string bytes = at_line(file.path, file.save.line, [&] {
      return read_file(file.save.path, formats::max_save_file_bytes);
    });
    saves.assign(saves.size(), {bytes.begin(), bytes.end()});
  }
  for (std::size_t seat = 0; seat < std::min(saves.size(), source.scenario.saves.size()); ++seat) {
    saves[seat] = source.scenario.saves[seat].bytes;
  }
  return saves;
}

// Fills `watches` as it goes.
std::vector<Column> watch_entries(const GameFile& file, const RomFiles& files,
                                  std::vector<symbols::Watch>& watches) {
  std::vector<Column> columns;
  for (const GameFile::Entry& entry : file.watches) {
    at_line(file.path, entry.line, [&] {
      const symbols::WatchSpec spec = spec_of(entry.place);
      watches.push_back(files.symbols ? files.symbols->watch(spec) : watch_without_elf(spec));
      columns.push_back(column_of(entry.name, watches.back().format()));
      columns.back().has_stated_scale = entry.place.scale != 0;
    });
  }
  return columns;
}

symbols::Symbol find_state(const GameFile& file, const RomFiles& files, const StateLayout& layout) {
  return at_line(file.path, file.state_line, [&] {
    const symbols::Symbol state = files.symbols_for("state").image().symbol(file.state);
    if (state.size != 0 && state.size != layout.size) {
      throw InputError(fmt::format(
          "{} has {} in the ROM, and the core's state has {}; rebuild both, and keep long, size_t, "
          "enums and pointers out of the state, since their sizes differ on ARM",
          file.state, counted(state.size, "byte"), layout.size));
    }
    return state;
  });
}

symbols::Watch watch_field(std::uint32_t base, const sim::StateField& field) {
  using Kind = symbols::Format::Kind;
  const Kind kind = field.is_float ? Kind::floating : Kind::integer;
  return symbols::watch_address(base + field.offset, {kind, 8 * field.size, field.sign_bit != 0});
}

std::vector<Column> watch_state(std::uint32_t address, const StateLayout& layout,
                                std::vector<symbols::Watch>& watches) {
  for (const sim::StateField& field : layout.fields) watches.push_back(watch_field(address, field));
  return formats::columns_of(layout.fields);
}

formats::Columns columns_of(const LoadedRom& rom, const std::optional<StateLayout>& state,
                            std::vector<symbols::Watch>& watches) {
  const GameFile& file = rom.file();
  std::vector<Column> own =
      state ? watch_state(find_state(file, rom.files, *state).address, *state, watches)
            : watch_entries(file, rom.files, watches);
  Column lag{"lag_frames"};
  if (rom.sync.kind == SyncRule::Kind::frame) {
    lag.why_unmeasured =
        R"(lag_frames cannot be measured under tick = "frame", where every video frame is a tick; )"
        R"(give the game file tick = "keys", or "call FUNCTION")";
  }
  return at_line(file.path, file.watches.empty() ? 1 : file.watches[0].line,
                 [&] { return formats::Columns(std::move(own), {lag}); });
}

std::optional<symbols::Global> global_of(const GameFile::Entry& entry, const RomFiles& files) {
  return files.symbols ? files.symbols->global(spec_of(entry.place)) : std::nullopt;
}

LoadedRom::Key key_of(const GameFile::Entry& entry, const RomFiles& files) {
  const symbols::WatchSpec spec = spec_of(entry.place);
  symbols::Watch watch = files.symbols ? files.symbols->key(spec) : watch_without_elf(spec);
  return {formats::TuningKey::of(column_of(entry.name, watch.format())), std::move(watch),
          global_of(entry, files)};
}

// The keys lie in the ROM's own copy of the default tuning, if it keeps its `framelock_core`.
std::vector<LoadedRom::Key> keys_of_core(const symbols::ElfImage& image,
                                         const StateLayout& layout) {
  constexpr std::uint32_t offset_of_default_tuning = 32;  // on ARM
  const auto core = image.symbols_named("framelock_core");
  const std::string_view pointer =
      core.empty() ? "" : image.bytes_at(core[0].address + offset_of_default_tuning);
  std::uint32_t tuning = 0;
  if (pointer.size() >= sizeof tuning) std::memcpy(&tuning, pointer.data(), sizeof tuning);
  std::vector<LoadedRom::Key> keys;
  if (tuning == 0) return keys;
  for (const sim::StateField& field : layout.keys) {
    keys.push_back({formats::TuningKey::of(formats::column_of(field)), watch_field(tuning, field)});
  }
  return keys;
}

}  // namespace

Column column_of(std::string name, const symbols::Format& format) {
  using Kind = symbols::Format::Kind;
  Column column{std::move(name)};
  if (format.kind != Kind::integer && format.scale != 1) {
    throw InputError("only an integer takes a scale; drop it");
  }
  if (format.kind == Kind::floating) {
    column.kind = format.bits == 32 ? Column::Kind::float32 : Column::Kind::float64;
    return column;
  }
  if (format.scale > formats::max_scale || format.scale != std::floor(format.scale)) {
    throw InputError(fmt::format("its scale of {} is not a whole number up to {}; give scale = 1",
                                 format.scale, formats::max_scale));
  }
  column.hold_bits(format.kind == Kind::boolean ? 1 : static_cast<int>(format.bits),
                   format.is_signed && format.kind != Kind::boolean);
  column.scale = static_cast<std::int64_t>(format.scale);
  if (column.scale > 1) column.kind = Column::Kind::fraction;
  if (format.kind == Kind::enumeration) column.kind = Column::Kind::choice;
  for (const auto& [raw, word] : format.enumerators) column.choices.emplace_back(raw, word);
  return column;
}

LoadedRom::LoadedRom(SourcePointer from, const std::optional<StateLayout>& state)
    : source(std::move(from)),
      shared_files(RomFiles::of(file())),
      sync(at_line(file().path, file().tick_line, [&] { return parse_tick(file().tick, files); })),
      saves(read_saves(*source)),
      columns(columns_of(*this, state, watches)) {
  globals.resize(watches.size());
  if (state) {
    state_address = find_state(file(), files, *state).address;
    state_size = state->size;
    keys = keys_of_core(files.symbols->image(), *state);
    return;
  }
  for (const GameFile::Entry& entry : file().keys) {
    keys.push_back(at_line(file().path, entry.line, [&] { return key_of(entry, files); }));
  }
  for (std::size_t i = 0; i < globals.size(); ++i) globals[i] = global_of(file().watches[i], files);
  const auto is_some = [](const std::optional<symbols::Global>& global) {
    return global.has_value();
  };
  if (std::ranges::any_of(globals, is_some) || std::ranges::any_of(keys, is_some, &Key::global)) {
    register_check = std::make_unique<symbols::RegisterCheck>(*files.symbols);
  }
}

std::string LoadedRom::why_unwritable(std::size_t watch, const symbols::Target& console) const {
  const std::optional<symbols::Global>& global = globals[watch];
  const bool is_lost =
      global && register_check->caching(console, *global, watches[watch]).loses_writes;
  return is_lost ? global->why_writes_are_lost() : watches[watch].why_unwritable();
}

}  // namespace framelock::machines
