#pragma once

#include <optional>

#include "tools/cartridge/selection.h"
#include "tools/gba/emulator/world_feed.h"
#include "tools/play/recording_file.h"

namespace framelock::play {

// InputQueue what a ROM plays into a replay. It takes the buttons that the ROM
// publishes, so it holds just what the core was given, and no save RAM limits its length.
class Recorder {
 public:
  // Each game that counts is a take of `file`, which must outlive it.
  explicit Recorder(RecordingFile* file = nullptr) : file_(file) {}

  // After each emulated frame. `game list` is what the ROM was made from.
  void observe(const gba::Probe& probe, const cartridge::GameList& game_list);

  // The same for one world, with the pads that led to it. That of frame 0 begins a game.
  void take(const sim::Pads& pads, const sim::AnyWorld& world, const cartridge::GameList& game_list,
            std::size_t pack_index);

  // Call it when another console takes the place of the last.
  void change_console() { feed_ = emulator::WorldFeed(); }

  // The latest game, except that a win is kept until a button is pressed in a later one.
  const std::optional<formats::ReplayDraft>& recording() const {
    return current_counts_ ? current_ : earlier_;
  }

  // The present game, once it counts.
  std::optional<Take> take_so_far() const;

 private:
  void add(const sim::Pads& pads, const sim::AnyWorld& world);

  RecordingFile* file_;
  emulator::WorldFeed feed_;
  std::optional<formats::ReplayDraft> current_;
  std::optional<formats::ReplayDraft> earlier_;
  bool current_counts_ = false;
};

}  // namespace framelock::play
