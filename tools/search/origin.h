#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "tools/machines/playhead.h"

namespace framelock::search {

// Where a search sets out from: a game's start, or the end of a replay.
class Origin {
 public:
  Origin(machines::GamePointer game) : game_(std::move(game)) {}

  // Plays the replay. Throws a Fault, or InputError if a line makes no sense for the game.
  Origin(machines::GamePointer game, const formats::Replay& replay);

  const machines::GamePointer& game() const { return game_; }
  const std::filesystem::path& replay() const { return replay_; }
  std::uint32_t frame() const { return end_ ? end_->frame : 0; }
  // Returns the replay's steps, less each `expect` that fails.
  const std::vector<formats::Step>& steps() const { return steps_; }

  // These return a playhead that stands here. The second relies on no snapshot of the replay.
  machines::Playhead playhead() const;
  machines::Playhead play_afresh() const;

 private:
  machines::GamePointer game_;
  std::filesystem::path replay_;
  std::vector<formats::Step> steps_;
  std::optional<machines::Bookmark> end_;
};

}  // namespace framelock::search
