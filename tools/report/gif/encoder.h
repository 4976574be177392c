#pragma once

#include <memory>
#include <optional>
#include <string>

#include "tools/report/gif/picture.h"

struct GifFileType;

namespace framelock::report {

// A looping GIF, in memory. It stores only the part of each picture that changed.
class GifEncoder {
 public:
  // Each pixel of a picture becomes `zoom` by `zoom`.
  GifEncoder(int width, int height, int zoom);
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;

  void add(const Picture& picture, int centiseconds);
  std::string finish();

 private:
  int zoom_;
  std::optional<Picture> previous_;
  std::string bytes_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
};

}  // namespace framelock::report
