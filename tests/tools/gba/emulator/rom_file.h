#pragma once

#include <fstream>
#include <iterator>
#include <string>

#include "tools/gba/emulator/rom_image.h"

namespace framelock::emulator {

inline RomImage rom_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return RomImage(Bytes(std::istreambuf_iterator(file), {}));
}

}  // namespace framelock::emulator
