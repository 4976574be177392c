#pragma once

#include <string>

#include "tools/machines/interfaces.h"

namespace framelock::verify {

// Keeps a screen in a few kilobytes, as a suite may hold thousands.
class PackedScreen {
 public:
  explicit PackedScreen(const machines::Screen& screen);

  machines::Screen unpack() const;

 private:
  int width_;
  int height_;
  std::string bytes_;
};

}  // namespace framelock::verify
