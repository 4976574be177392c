#include "tools/machines/rom/loaded_rom.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/gba/emulator/console.h"
#include "tools/machines/rom/budget.h"

namespace framelock::machines {
using emulator::SyncRule;
using formats::Column;
using formats::GameFile;
namespace {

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

WatchedColumns watch_state(std::uint32_t address, const StateLayout& layout) {
  WatchedColumns result{.columns = formats::columns_of(layout.fields)};
  for (const sim::StateField& field : layout.fields)
    result.watched.push_back({{{"", watch_field(address, field)}}});
  return result;
}

// Fills `watched` too.
formats::Columns columns_of(const LoadedRom& rom, const std::optional<StateLayout>& state,
                            std::vector<Watched>& watched) {
  const GameFile& file = rom.file();
  WatchedColumns own = state ? watch_state(find_state(file, rom.files, *state).address, *state)
                             : look_up_watches(file, rom.files.symbols.get());
  watched = std::move(own.watched);
  std::vector<Column> untraced = Budget::columns(own.columns, rom.sync.kind);
  return at_line(file.path, file.watches.empty() ? 1 : file.watches[0].line,
                 [&] { return formats::Columns(std::move(own.columns), std::move(untraced)); });
}

LoadedRom::Key key_of(const GameFile::Entry& entry, const RomFiles& files) {
  const symbols::WatchSpec spec = spec_of(entry);
  symbols::Watch watch = files.symbols ? files.symbols->key(spec) : watch_without_elf(spec);
  return {formats::TuningKey::of(column_of(entry.name, watch.format())), std::move(watch),
          files.symbols ? files.symbols->global(spec) : std::nullopt};
}

// The keys lie in the ROM's own copy of the default tuning, if it keeps its `framelock_core`.
std::vector<LoadedRom::Key> keys_of_core(const symbols::ElfImage& image,
                                         const StateLayout& layout) {
  constexpr std::uint32_t offset_of_default_tuning = 32;  // on ARM
  const auto core = image.symbols_named("framelock_core");
  const std::uint32_t tuning =
      core.empty() ? 0 : image.word_at(core[0].address + offset_of_default_tuning);
  std::vector<LoadedRom::Key> keys;
  if (tuning == 0) return keys;
  for (const sim::StateField& field : layout.keys) {
    keys.push_back({formats::TuningKey::of(formats::column_of(field)), watch_field(tuning, field)});
  }
  return keys;
}

}  // namespace

LoadedRom::LoadedRom(SourcePointer from, const std::optional<StateLayout>& state)
    : source(std::move(from)),
      layout(state),
      shared_files(RomFiles::of(file())),
      saves(read_saves(*source)),
      sync(at_line(file().path, file().tick_line,
                   [&] { return parse_tick(file().tick, files, saves[0]); })),
      columns(columns_of(*this, state, watched)) {
  if (file().frames_per_tick > 1 && sync.kind == SyncRule::Kind::frame) {
    throw InputError(file().path, file().tick_line,
                     R"(under tick = "frame" every video frame is a tick; drop frames_per_tick)");
  }
  if (state) {
    state_address = find_state(file(), files, *state).address;
    state_size = state->size;
    keys = keys_of_core(files.symbols->image(), *state);
    return;
  }
  for (const GameFile::Entry& entry : file().keys) {
    keys.push_back(at_line(file().path, entry.line, [&] { return key_of(entry, files); }));
  }
  const auto is_global = [](const auto& each) { return each.global.has_value(); };
  const auto has_global = [&](const Watched& each) {
    return std::ranges::any_of(each.parts, is_global);
  };
  if (std::ranges::any_of(watched, has_global) || std::ranges::any_of(keys, is_global)) {
    register_check = std::make_unique<symbols::RegisterCheck>(*files.symbols);
  }
}

std::vector<symbols::Overlay> LoadedRom::overlays() const {
  return files.symbols ? files.symbols->image().overlays() : std::vector<symbols::Overlay>();
}

std::uint32_t LoadedRom::max_frames_without_tick() const {
  return static_cast<std::uint32_t>(std::ceil(file().timeout_seconds * 60));
}

std::string LoadedRom::why_unwritable(std::size_t index, const symbols::Target& console) const {
  if (watched[index].is_digest) return "it is a digest";
  const auto& [suffix, watch, global] = watched[index].parts.front();
  if (symbols::Reader(console).loses_writes(watch)) return watch.why_writes_are_lost();
  const bool is_lost = global && register_check->caching(console, *global, watch).loses_writes;
  return is_lost ? global->why_writes_are_lost() : watch.why_unwritable();
}

}  // namespace framelock::machines
