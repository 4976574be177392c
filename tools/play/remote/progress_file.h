#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "tools/play/autosaved_file.h"

namespace framelock::play {

// Keeps what a game writes to a player's save RAM. A save that does not change is never written.
class ProgressFile {
 public:
  struct Place {
    std::filesystem::path path;
    bool must_be_new = false;  // if that name is taken, a number is added to it
  };

  explicit ProgressFile(Place place) : place_(std::move(place)) {}

  // The save that the console starts with.
  void begin_game(std::string save) { kept_ = std::move(save); }

  // These take the chip as it was on the last confirmed frame, which is empty before the first.
  void autosave(std::string_view chip);
  void end_game(std::string_view chip);

  // What kept the last game's progress from being written, if anything did.
  const std::optional<std::string>& failure() const { return failure_; }

 private:
  bool take_change(std::string_view chip);
  AutosavedFile& file();

  Place place_;
  std::string kept_;
  bool has_progress_ = false;  // in this game
  std::optional<AutosavedFile> file_;
  std::optional<std::string> failure_;
};

}  // namespace framelock::play
