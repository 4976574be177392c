#pragma once

// NAME.golden.png holds a replay's pictures one below the other, with its consoles side by side.

#include <cstddef>
#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "tools/base/error.h"
#include "tools/verify/screens/packed_screen.h"
#include "tools/verify/screens/png.h"

namespace framelock::verify {

inline constexpr std::size_t max_pictures = 4096;  // of one replay

// A picture is one frame's screen for each seat. Its pixels are opaque.
using Picture = std::vector<machines::Screen>;

// Everything here throws InputError if the file is damaged.
class ScreenGoldenReader {
 public:
  // `stream` must outlive it.
  ScreenGoldenReader(std::istream& stream, const std::filesystem::path& name, std::size_t seats);

  // Returns null past the end, or if the image has the wrong shape. It is valid until the next
  // call.
  const Picture* next();

  // Returns an error unless the image has the size of that many pictures.
  std::optional<InputError> misfit(std::size_t pictures) const;

 private:
  std::filesystem::path name_;
  PngReader png_;
  std::size_t pictures_left_ = 0;
  std::vector<std::uint32_t> row_;
  Picture picture_;
};

class ScreenGoldenWriter {
 public:
  void add(const Picture& picture);
  std::string png() const;

 private:
  std::vector<std::vector<PackedScreen>> pictures_;
};

}  // namespace framelock::verify
