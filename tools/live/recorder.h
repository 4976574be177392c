#pragma once

#include <filesystem>
#include <optional>

#include "tools/cartridge/selection.h"
#include "tools/emulator/world_feed.h"
#include "tools/formats/replay_writer.h"

namespace framelock::live {

// Writes the recording, if there is one, and says so.
void save_recording(const std::optional<formats::ReplayDraft>& draft,
                    const std::filesystem::path& path);

// Turns what a ROM plays into a replay. It takes the buttons that the ROM
// publishes, so it holds just what the core was given, and no save RAM limits its length.
class Recorder {
 public:
  // After each emulated frame. `shelf` is what the ROM was made from.
  void observe(const gba::Probe& probe, const cartridge::Shelf& shelf);

  // The same for one world, with the pads that led to it. That of frame 0 begins a game.
  void take(const sim::Pads& pads, const sim::AnyWorld& world, const cartridge::Shelf& shelf,
            std::size_t pack_index);

  // Call it when another console takes the place of the last.
  void change_console() { feed_ = emulator::WorldFeed(); }

  // The latest game, except that a win is kept until a button is pressed in a later one.
  const std::optional<formats::ReplayDraft>& recording() const {
    return current_counts_ ? current_ : earlier_;
  }

  void save(const std::filesystem::path& path) const { save_recording(recording(), path); }

 private:
  void add(const sim::Pads& pads, const sim::AnyWorld& world);

  emulator::WorldFeed feed_;
  std::optional<formats::ReplayDraft> current_;
  std::optional<formats::ReplayDraft> earlier_;
  bool current_counts_ = false;
};

}  // namespace framelock::live
