#include "tools/gba/emulator/crc32.h"

#include <libdeflate.h>

namespace framelock::emulator {

std::uint32_t add_to_crc32(std::uint32_t crc, ByteView bytes) {
  return libdeflate_crc32(crc, bytes.data(), bytes.size());
}

}  // namespace framelock::emulator
