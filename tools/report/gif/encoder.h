#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "tools/report/gif/picture.h"

struct GifFileType;

namespace framelock::report {

// A GIF cannot show 60 pictures a second.
inline constexpr int frames_per_picture = 2;

// How long the picture of this frame stays, so that the animation keeps real time.
constexpr int centiseconds_of(int frame) {
  return (frame + frames_per_picture) * 100 / 60 - frame * 100 / 60;
}

// A looping GIF, in memory. It stores only the part of each picture that changed.
class GifEncoder {
 public:
  // Each pixel of a picture becomes `zoom` by `zoom`. `inks` has up to 255 colours, as 0xRRGGBB.
  GifEncoder(int width, int height, int zoom, std::span<const std::uint32_t> inks);
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;

  void add(const Picture& picture, int centiseconds);
  std::string finish();

 private:
  int zoom_;
  std::uint8_t unchanged_;  // the transparent colour
  std::optional<Picture> previous_;
  std::string bytes_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
};

}  // namespace framelock::report
