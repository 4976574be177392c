#include "tools/machines/rom/export_startup.h"

#include <fmt/core.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"

namespace framelock::machines {
namespace {

constexpr std::size_t max_setup_bytes = 16 << 20;

// `remedy` is for a column that a browser cannot read.
void add_column(const LoadedRom& rom, std::string_view subject, std::string_view remedy,
                std::vector<Startup::Column>& columns) {
  const formats::Columns all =
      rom.file().rules.makes_status() ? rom.columns.with({.name = "status"}) : rom.columns;
  const std::size_t index = formats::Subject::find(subject, all, sim::max_players).column;
  const std::size_t watch = index - formats::first_game_column;
  if (watch >= rom.watched.size() || rom.watched[watch].is_digest ||
      rom.watched[watch].parts.front().watch.is_local()) {
    throw InputError(
        fmt::format("a browser can use only watches of global variables, and {} is not one; {}",
                    subject, remedy));
  }
  if (std::ranges::count(columns, all[index].name, &formats::Column::name) == 0)
    columns.push_back({all[index], rom.watched[watch].parts.front().watch});
}

void add_setup(const LoadedRom& rom, const Setup& setup, Startup& startup) {
  startup.setups.push_back(read_file(setup.path, max_setup_bytes));
  for (const formats::Step& step : setup.steps) {
    if (const auto* set = std::get_if<formats::Set>(&step)) {
      at_line(setup.path, set->line, [&] {
        add_column(rom, set->assignment.subject, "play to that state instead", startup.columns);
      });
    } else if (const auto* wait = std::get_if<formats::Wait>(&step)) {
      at_line(setup.path, wait->line, [&] {
        for (const formats::Clause& clause : wait->condition.clauses)
          add_column(rom, clause.subject, "wait a number of frames instead, as in '120 -'",
                     startup.columns);
      });
    }
  }
}

}  // namespace

Startup startup_of(const TunedRom& game, const Setup* setup) {
  const LoadedRom& rom = *game.rom;
  Startup startup{.is_multiboot = rom.files.is_multiboot,
                  .overlays = rom.overlays(),
                  .tick = rom.sync,
                  .max_frames_without_tick = rom.max_frames_without_tick(),
                  .drop_percent = game.drop_percent};
  for (std::size_t index = 0; const LoadedRom::Key& key : rom.keys) {
    const std::optional<std::int64_t> raw = game.key_values[index++];
    if (!raw) continue;
    if (key.watch.is_local()) {
      throw InputError(
          rom.file().path,
          fmt::format("a browser cannot set the key {}, which is a local variable; build "
                      "the game with that value instead",
                      key.name));
    }
    startup.keys.push_back({key.watch, *raw});
  }
  if (setup == nullptr) return startup;
  for (const Setup* each : setup->chain()) add_setup(rom, *each, startup);
  return startup;
}

}  // namespace framelock::machines
