#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/play/file_watch.h"
#include "tools/play/recording_file.h"
#include "tools/play/replay_player.h"

namespace framelock::play {

// A user's game, or any replay, in a theatre that follows its files.
class PlaySession {
 public:
  // One of `game` and `replay` is given.
  struct Bill {
    std::filesystem::path game = {};
    int player_count = 1;
    std::filesystem::path replay = {};
    std::vector<formats::Override> overrides = {};
  };

  // Plays the set-up. Throws InputError, or a Fault if that fails.
  explicit PlaySession(Bill bill);

  ReplayPlayer& theatre() { return *theatre_; }
  bool is_replay() const { return !bill_.replay.empty(); }
  const std::vector<formats::Override>& unused_overrides() const { return unused_overrides_; }

  bool files_changed() const { return watch_.has_changed(); }

  // Reads the files again, and starts over. If one is bad, it says why and plays on as it was.
  std::optional<std::string> reload();

  // The user plays on from this tick. What they had played beyond it stays as an earlier take.
  void take_over();

  // False for a replay that nobody has touched.
  bool is_played_by_user() const { return !is_replay() || was_taken_over_; }

  // The tape, if anything is on it.
  std::optional<Take> take_so_far() const;
  RecordingFile& recording_file() { return recording_file_; }

 private:
  void load();
  void watch_files(const formats::Scenario& scenario);

  Bill bill_;
  FileWatch watch_;
  formats::Scenario scenario_;
  std::unique_ptr<ReplayPlayer> theatre_;
  bool was_taken_over_ = false;
  RecordingFile recording_file_;
  std::vector<formats::Override> unused_overrides_;
};

}  // namespace framelock::play
