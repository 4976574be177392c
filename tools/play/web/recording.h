#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/play/environment.h"

namespace framelock::web {

// A take as files that a browser can download.
struct Recording {
  struct File {
    std::string name;
    std::string bytes;
  };

  // Each file's name begins with `name`.
  static Recording of(const play::Take& take, const std::string& name);

  std::string name;
  std::uint32_t frames = 0;
  std::vector<File> files;  // the replay, and then those that it names
};

}  // namespace framelock::web
