#pragma once

#include <memory>
#include <optional>
#include <string>

#include "tools/verify/report/gif/picture.h"

struct GifFileType;

namespace framelock::report {

// A GIF cannot show 60 pictures a second.
inline constexpr int frames_per_picture = 2;

// Returns how long this frame's picture stays, so that the animation keeps real time.
constexpr int centiseconds_of(int frame) {
  return (frame + frames_per_picture) * 100 / 60 - frame * 100 / 60;
}

// Builds a looping GIF in memory. It stores only the pixels that change. Their colours are exact
// unless one picture changes to more than 255.
class GifEncoder {
 public:
  // Each pixel of a picture becomes `zoom` by `zoom`.
  explicit GifEncoder(int zoom);
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;

  // All pictures must have the same size.
  void add(const Picture& picture, int centiseconds);
  std::string finish();

 private:
  void begin(const Picture& first);

  int zoom_;
  std::optional<Picture> previous_;
  std::string bytes_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
};

}  // namespace framelock::report
