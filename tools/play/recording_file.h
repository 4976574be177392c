#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "tools/base/error.h"
#include "tools/formats/replay_writer.h"
#include "tools/play/autosaved_file.h"

namespace framelock::play {

// One unbroken stretch of play, from a start of the game. It has at least one frame.
struct Take {
  formats::ReplayDraft draft;
  std::uint32_t frames = count_frames(draft.holds);  // that are traced
};

// The file of --record. It holds the latest take, and those before it are its numbered backups.
class RecordingFile {
 public:
  // Until it is given a path that is not empty, it writes nothing.
  void open(const std::filesystem::path& path);

  // Call it on every frame. It asks for the take only when a write is due.
  void autosave(const std::function<std::optional<Take>()>& take_so_far);

  // Another take follows this one.
  void end_take(const std::optional<Take>& take);

  // Writes the last take, and says what the file holds. Throws InputError.
  void finish(const std::optional<Take>& take);

 private:
  void write_final(const std::optional<Take>& take);

  std::optional<AutosavedFile> file_;
  std::optional<std::uint32_t> autosaved_digest_;
  std::optional<std::uint32_t> frames_;  // of the last take that ended
  std::optional<InputError> failure_;    // to write that take
};

}  // namespace framelock::play
