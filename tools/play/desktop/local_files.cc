#include "tools/play/desktop/local_files.h"

#include "tools/base/error.h"
#include "tools/cartridge/cartridge_machine.h"
#include "tools/cartridge/replay_rom.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/machines/playhead.h"

namespace framelock::play {
namespace {

std::unique_ptr<machines::LiveMachine> start_cartridge(const machines::Playable& playable) {
  const auto replay = cartridge::RomReplay::of(playable);
  const cartridge::CartridgeMachine::Options options{
      .consoles = static_cast<std::size_t>(replay.player_count),
      .skips_lobby = true,
      .plays_track = true};
  return std::make_unique<cartridge::CartridgeMachine>(cartridge::keypad_rom(replay), options);
}

}  // namespace

cartridge::GameList CartridgeFiles::load() {
  watch_ = FileWatch(list_.files());
  cartridge::GameList list = selection_.load();
  if (list.files() != list_.files()) watch_ = FileWatch(list.files());
  return list_ = std::move(list);
}

LoadedTrack TrackFiles::load() {
  machines::Loader loader(names_.overrides);
  std::optional<formats::Replay> replay;
  formats::Scenario scenario{.player_count = names_.player_count, .game_path = names_.game};
  watch_ = FileWatch({names_.replay});
  if (!names_.replay.empty()) {
    scenario = replay.emplace(machines::load_replay(names_.replay, loader.overrides())).scenario;
  }
  watch_files(scenario);
  if (player_count_.value_or(scenario.player_count) != scenario.player_count) {
    throw InputError(names_.replay, "its number of players has changed; start play again");
  }
  player_count_ = scenario.player_count;

  const machines::GamePointer game =
      scenario.pack ? loader.open(scenario) : loader.open_consoles(scenario);
  machines::InputTrack track(scenario.player_count);
  try {
    if (replay) track.add_replay(*replay, game);
  } catch (const machines::Fault&) {  // NOLINT(bugprone-empty-catch)
    // The track ends at the fault, where the user will see it.
  }
  auto machine = scenario.pack
                     ? start_cartridge({*replay, game})
                     : machines::Playhead(game).machine().as<machines::Display>()->go_live();
  unused_overrides_ = loader.unused_overrides();
  if (!scenario.pack) scenario.keep(loader.overrides());
  return {{std::move(machine), std::move(scenario)}, std::move(track), replay.has_value()};
}

void TrackFiles::watch_files(const formats::Scenario& scenario) {
  std::vector files{names_.replay, scenario.game_path, scenario.tuning_path,
                    formats::LevelPath(scenario.level_path).file};
  watch_ = FileWatch(files);
  if (scenario.game_path.empty()) return;
  const formats::GameFile game = formats::load_game_file(scenario.game_path);
  for (const auto& link : {game.rom, game.elf, game.core, game.setup, game.save})
    files.push_back(link.path);
  // A build may append data to the .gba that it makes of an ELF.
  if (game.rom.is_given())
    files.push_back(std::filesystem::path(game.rom.path).replace_extension(".gba"));
  files.push_back(scenario.setup.value_or(""));
  watch_ = FileWatch(files);
}

}  // namespace framelock::play
