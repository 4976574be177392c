#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace framelock::play {

// The consoles of one game in a room, as a window and a recording need them.
class Stage {
 public:
  virtual ~Stage() = default;

  // Of one of the seats that it draws.
  virtual std::span<const std::uint32_t> picture(std::size_t seat) const = 0;
  virtual std::vector<std::int16_t> take_sound() = 0;

  // The match is known to hold the frames up to this one, so they may be recorded.
  virtual void record_to(std::uint32_t frame) = 0;
};

}  // namespace framelock::play
