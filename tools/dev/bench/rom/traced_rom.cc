// traced_rom GAME.toml: prints the seconds for a frame with its row of CSV, and for the snapshot
// and hashes of four linked consoles.

#include <fmt/core.h>

#include "tools/dev/bench/rom/cpu_time.h"
#include "tools/formats/trace_writer.h"
#include "tools/machines/live_machine.h"
#include "tools/machines/loader/loader.h"
#include "tools/machines/playhead.h"

int main(int, char** argv) try {
  using namespace framelock;
  constexpr std::uint32_t frames = 3000;
  const sim::Pad held = sim::Pad{}.with(sim::Button::start).with(sim::Button::right);
  machines::Loader loader;
  formats::Scenario scenario{.game_path = argv[1], .setup = ""};

  machines::Playhead playhead(loader.open(scenario));
  formats::RowFormatter format(playhead.columns());
  const double play = cpu_seconds_of(1, [&] {
    playhead.play({frames, {held}}, [&] { return !format(playhead.row(0)).empty(); });
  });

  scenario.player_count = 4;
  const auto machine =
      machines::Playhead(loader.open(scenario)).machine().as<machines::Display>()->go_live();
  const emulator::ConsoleGroup& consoles = machine->consoles();
  machines::Bytes snapshot;
  const double save = cpu_seconds_of(200, [&] {
    snapshot.clear();
    consoles.save(snapshot);
    for (std::size_t seat = 0; seat < consoles.size(); ++seat) consoles[seat].checksum();
  });
  fmt::print("{:.9f} {:.9f}\n", play / frames, save);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
