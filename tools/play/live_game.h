#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/cartridge/selection.h"
#include "tools/gba/emulator/console_group.h"
#include "tools/play/file_watch.h"
#include "tools/play/recorder.h"

namespace framelock::play {

// A console for each player, whose ROM follows its levels, tunings and art. Their play is recorded.
class LiveGame {
 public:
  // Throws if a file is bad from the start.
  explicit LiveGame(cartridge::Selection selection, std::size_t player_count = 1);

  void run_frame(sim::Pads pads);

  bool files_changed() const { return watch_.has_changed(); }

  // Reads the files again and starts the current level over. If one is bad, the console shows the
  // error, which is also returned.
  std::optional<std::string> restart();

  emulator::ConsoleGroup& consoles() { return *consoles_; }
  emulator::Console& console() { return consoles()[0]; }
  const cartridge::GameList& game_list() const { return game_list_; }
  const Recorder& recorder() const { return recorder_; }
  RecordingFile& recording_file() { return recording_file_; }

 private:
  void switch_on(const emulator::Bytes& rom);

  cartridge::Selection selection_;
  cartridge::GameList game_list_;
  FileWatch watch_;
  std::size_t current_game_ = 0;
  std::size_t player_count_;
  bool skips_lobby_;  // for the first game, as a lone player skips the menu
  std::optional<emulator::ConsoleGroup> consoles_;
  RecordingFile recording_file_;
  Recorder recorder_{&recording_file_};
};

}  // namespace framelock::play
