#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tools/gba/emulator/target.h"

namespace framelock::inspect {

enum class Axis : std::uint8_t { x, y };

// Notes where a console's sprites and backgrounds are on each frame, so as to tell which variables
// move a sprite, and in what unit.
class SpriteTracks {
 public:
  void add(const emulator::Target& console);

  // `values` has one for each frame, or NaN. Returns how many of their units make a pixel, if they
  // move as some sprite does, on the screen or against a background.
  std::optional<std::int64_t> scale_of(std::span<const double> values, Axis axis) const;

 private:
  static constexpr std::size_t sprite_count = 128;
  static constexpr std::size_t background_count = 4;

  struct Frame {
    // These are by axis. A hidden sprite is below 0, and the last background stands for the screen.
    std::array<std::array<std::int16_t, sprite_count>, 2> sprites{};
    std::array<std::array<std::uint16_t, background_count + 1>, 2> scrolls{};
  };

  std::vector<Frame> frames_;
};

}  // namespace framelock::inspect
