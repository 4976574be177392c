#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "tools/gba/emulator/snapshot.h"

namespace framelock::emulator {

// A ROM's bytes. Its copies, and all the consoles that play it, share them.
class RomImage {
 public:
  struct Unmap {
    std::size_t size;
    void operator()(std::uint8_t* memory) const;
  };
  using Mapping = std::unique_ptr<std::uint8_t, Unmap>;

  RomImage() : RomImage(ByteView()) {}
  explicit RomImage(ByteView bytes);

  ByteView bytes() const;
  std::uint32_t crc32() const;

  // Maps `size` bytes for one console: the ROM `copies` times over, and then zeros. A page takes
  // memory only once it is written, and no other console sees the write.
  Mapping map(std::size_t size, std::size_t copies = 1) const;

 private:
  struct File;

  std::shared_ptr<const File> file_;
};

}  // namespace framelock::emulator
