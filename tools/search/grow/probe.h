#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "tools/machines/loader/loader.h"
#include "tools/observe/lines_run.h"
#include "tools/search/inputs.h"
#include "tools/search/playhead_pool.h"

namespace framelock::search {

// A crash, a hang or a broken `always`. Its text is safe to print.
struct GameFailure {
  enum class Kind : std::uint8_t { crash, hang, always };

  Kind kind = Kind::crash;
  std::string what;          // the same each time that it happens
  std::uint32_t frames = 0;  // of the inputs that led to it
};

// A linked console may run a line on the buttons of a frame that is so much later.
inline std::uint32_t frames_run_ahead(const machines::Game& game) {
  return game.traits().player_count > 1 ? 2 : 0;
}

// Plays inputs from saved states of some games of one build, and watches their lines. Any thread
// may use it.
class Prober {
 public:
  // It is given the number of frames so far, and what the last of them was the first to run. It
  // returns whether to go on.
  using OnFrame = std::function<bool(const machines::Playhead&, std::uint32_t frames,
                                     const observe::LinesRun&)>;

  // The table must outlive it.
  Prober(std::span<const machines::Playable> replays, const symbols::LineTable& table);

  // A frame that fails is not passed to `on_frame`. With no `on_frame`, no line is watched.
  std::optional<GameFailure> play(const machines::GamePointer& game, const machines::Bookmark& from,
                                  const Inputs& inputs, const OnFrame& on_frame = {});

 private:
  const symbols::LineTable& table_;
  std::map<machines::GamePointer, PlayheadPool> playheads_;
};

}  // namespace framelock::search
