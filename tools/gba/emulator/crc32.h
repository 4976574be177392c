#pragma once

#include <cstdint>

#include "tools/gba/emulator/snapshot.h"

namespace framelock::emulator {

// Continues a CRC-32 as zlib does. The host and the browser each have their own fast way.
std::uint32_t add_to_crc32(std::uint32_t crc, ByteView bytes);

}  // namespace framelock::emulator
