#include "tools/gba/emulator/snapshot.h"

#include <algorithm>

namespace framelock::emulator {
namespace {

constexpr std::size_t block_bytes = 128;

}  // namespace

// A difference holds the size, then the offset and bytes of each changed block, then the size
// again.
void put_difference(Bytes& bytes, ByteView snapshot, ByteView base) {
  const auto size = static_cast<std::uint32_t>(snapshot.size());
  put(bytes, size);
  for (std::uint32_t at = 0; at < size; at += block_bytes) {
    const ByteView block = snapshot.subspan(at, std::min<std::size_t>(block_bytes, size - at));
    if (at + block.size() <= base.size() && std::memcmp(block.data(), &base[at], block.size()) == 0)
      continue;
    put(bytes, at);
    put_all(bytes, block);
  }
  put(bytes, size);
}

void take_difference(ByteView& bytes, Bytes& snapshot, ByteView base) {
  std::uint32_t size = 0;
  take(bytes, size);
  snapshot.assign(base.begin(), base.end());
  snapshot.resize(size);
  for (std::uint32_t at = 0; take(bytes, at), at < size;) {
    take_all(bytes, std::span(snapshot).subspan(at, std::min<std::size_t>(block_bytes, size - at)));
  }
}

}  // namespace framelock::emulator
