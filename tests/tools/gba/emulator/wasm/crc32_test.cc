#include "tools/gba/emulator/crc32.h"

#include <zlib.h>

#include <random>

#include "third_party/catch2.h"

namespace framelock::emulator {
namespace {

TEST_CASE("the browser's CRC-32 is zlib's, at every size where its steps change") {
  const std::size_t around = GENERATE(16, 4800, 2400 + 16'384, 2400 + 2 * 16'384, 256 << 10);
  std::minstd_rand random(around);
  for (std::size_t size = around - 16; size <= around + 16; ++size) {
    Bytes bytes(size + 1);
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
    const auto before = static_cast<std::uint32_t>(random());
    CAPTURE(size);
    CHECK(add_to_crc32(before, ByteView(bytes).subspan(1)) ==
          crc32(before, bytes.data() + 1, size));
  }
}

}  // namespace
}  // namespace framelock::emulator
