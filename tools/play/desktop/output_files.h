#pragma once

#include "tools/play/desktop/autosaved_file.h"
#include "tools/play/environment.h"

namespace framelock::play {

// Where a session's recording and its player's progress go.
class OutputFiles {
 public:
  // Nothing is written for a path that is empty.
  struct Paths {
    std::filesystem::path replay = {};
    std::filesystem::path save = {};
    bool save_must_be_new = false;  // so a number is added to a name that is taken
  };

  explicit OutputFiles(Paths paths);

  void store_replay(Take take, Environment::Copy copy);
  void store_save(std::string save, Environment::Copy copy);
  // Says what the recording holds. Throws InputError if either file could not be written.
  void finish() const;

 private:
  AutosavedFile& save_file();

  Paths paths_;
  std::optional<AutosavedFile> replay_file_;
  std::optional<AutosavedFile> save_file_;
  std::optional<std::uint32_t> frames_;  // of the last final take
};

}  // namespace framelock::play
