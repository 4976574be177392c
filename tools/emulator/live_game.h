#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/emulator/console.h"
#include "tools/emulator/recorder.h"
#include "tools/emulator/selection.h"

namespace framelock::emulator {

// A console whose ROM follows its level and tuning files, and whose play is recorded.
class LiveGame {
 public:
  // Throws if a file is bad from the start.
  explicit LiveGame(Selection selection);

  void run_frame(sim::Pad pad);

  bool files_changed() const { return stamps() != stamps_; }

  // Reads the files again and starts the current level over. If one is bad, the console shows the
  // error, which is also returned.
  std::optional<std::string> restart();

  Console& console() { return *console_; }
  const Shelf& shelf() const { return shelf_; }
  const Recorder& recorder() const { return recorder_; }

 private:
  std::vector<std::string> stamps() const;
  void switch_on(Bytes rom);

  Selection selection_;
  Shelf shelf_;
  std::vector<std::string> stamps_;
  std::size_t current_game_ = 0;
  std::optional<Console> console_;
  Recorder recorder_;
};

}  // namespace framelock::emulator
