#include "tools/live/showing.h"

#include <fmt/core.h>

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/game_file.h"
#include "tools/formats/load_replay.h"
#include "tools/formats/text.h"
#include "tools/live/built_in_rom.h"
#include "tools/machines/playhead.h"

namespace framelock::live {

Showing::Showing(Bill bill) : bill_(std::move(bill)) { load(); }

void Showing::load() {
  machines::Loader loader(bill_.overrides);
  std::optional<formats::Replay> replay;
  formats::Scenario scenario{.player_count = bill_.player_count, .game_path = bill_.game};
  watch_ = FileWatch({bill_.replay});
  if (is_replay())
    scenario = replay.emplace(load_replay(bill_.replay, loader.overrides())).scenario;
  watch_files(scenario);
  if (theatre_ && scenario.player_count != scenario_.player_count) {
    throw formats::InputError(bill_.replay, "its number of players has changed; start play again");
  }

  const machines::GamePointer game =
      scenario.pack ? loader.open(scenario) : loader.open_consoles(scenario);
  Tape tape = replay ? Tape({*replay, game}) : Tape(scenario.player_count);
  auto machine = scenario.pack ? start_built_in_rom(cartridge::Reel::of({*replay, game}))
                               : machines::Playhead(game).machine().go_live();
  unused_overrides_ = loader.unused_overrides();
  if (!scenario.pack) scenario.keep(loader.overrides());
  scenario_ = std::move(scenario);
  theatre_ = std::make_unique<Theatre>(std::move(machine), std::move(tape));
}

void Showing::watch_files(const formats::Scenario& scenario) {
  std::vector files{bill_.replay, scenario.game_path, scenario.tuning_path,
                    formats::LevelPath(scenario.level_path).file};
  watch_ = FileWatch(files);
  if (scenario.game_path.empty()) return;
  const formats::GameFile game = formats::load_game_file(scenario.game_path);
  for (const auto& link : {game.rom, game.elf, game.core, game.setup, game.save}) {
    files.push_back(link.path);
  }
  watch_ = FileWatch(files);
}

std::optional<std::string> Showing::reload() {
  try {
    load();
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

void Showing::save(const std::filesystem::path& path) const {
  const Tape& tape = theatre_->tape();
  const std::string name = formats::display(path);
  if (tape.length() == 0) {
    return fmt::print(stderr, "nothing was played, so {} was not written\n", name);
  }
  tape.as_replay(scenario_).save(path);
  fmt::print("wrote {}: {}\n", name,
             formats::counted(tape.length() - tape.untraced_ticks(), "frame"));
}

}  // namespace framelock::live
