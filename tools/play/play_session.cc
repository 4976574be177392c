#include "tools/play/play_session.h"

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/formats/game_file.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/machines/playhead.h"
#include "tools/play/built_in_rom.h"

namespace framelock::play {
namespace fs = std::filesystem;

PlaySession::PlaySession(Bill bill) : bill_(std::move(bill)) { load(); }

void PlaySession::load() {
  machines::Loader loader(bill_.overrides);
  std::optional<formats::Replay> replay;
  formats::Scenario scenario{.player_count = bill_.player_count, .game_path = bill_.game};
  watch_ = FileWatch({bill_.replay});
  if (is_replay())
    scenario = replay.emplace(machines::load_replay(bill_.replay, loader.overrides())).scenario;
  watch_files(scenario);
  if (theatre_ && scenario.player_count != scenario_.player_count) {
    throw InputError(bill_.replay, "its number of players has changed; start play again");
  }

  const machines::GamePointer game =
      scenario.pack ? loader.open(scenario) : loader.open_consoles(scenario);
  InputTrack tape = replay ? InputTrack({*replay, game}) : InputTrack(scenario.player_count);
  auto machine = scenario.pack ? start_built_in_rom(cartridge::RomReplay::of({*replay, game}))
                               : machines::Playhead(game).machine().go_live();
  unused_overrides_ = loader.unused_overrides();
  if (!scenario.pack) scenario.keep(loader.overrides());
  if (theatre_ && is_played_by_user()) recording_file_.end_take(take_so_far());
  was_taken_over_ = false;
  scenario_ = std::move(scenario);
  theatre_ = std::make_unique<ReplayPlayer>(std::move(machine), std::move(tape));
}

void PlaySession::watch_files(const formats::Scenario& scenario) {
  std::vector files{bill_.replay, scenario.game_path, scenario.tuning_path,
                    formats::LevelPath(scenario.level_path).file};
  watch_ = FileWatch(files);
  if (scenario.game_path.empty()) return;
  const formats::GameFile game = formats::load_game_file(scenario.game_path);
  for (const auto& link : {game.rom, game.elf, game.core, game.setup, game.save}) {
    files.push_back(link.path);
  }
  // A build may append data to the .gba that it makes of an ELF.
  if (game.rom.is_given()) files.push_back(fs::path(game.rom.path).replace_extension(".gba"));
  watch_ = FileWatch(files);
}

std::optional<std::string> PlaySession::reload() {
  try {
    load();
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

void PlaySession::take_over() {
  if (is_played_by_user() && !theatre_->is_at_end()) recording_file_.end_take(take_so_far());
  was_taken_over_ = true;
  theatre_->take_over();
}

std::optional<Take> PlaySession::take_so_far() const {
  const InputTrack& tape = theatre_->tape();
  if (tape.length() == 0) return std::nullopt;
  return Take{tape.as_replay(scenario_), tape.length() - tape.untraced_ticks()};
}

}  // namespace framelock::play
