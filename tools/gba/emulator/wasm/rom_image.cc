// WebAssembly cannot map a page twice, so each console gets a copy of the ROM.

#include "tools/gba/emulator/rom_image.h"

#include <algorithm>

#include "tools/gba/emulator/crc32.h"

namespace framelock::emulator {

struct RomImage::File {
  Bytes bytes;
  std::uint32_t crc32 = 0;
};

// NOLINTNEXTLINE(readability-non-const-parameter): the host's munmap needs it so.
void RomImage::Unmap::operator()(std::uint8_t* memory) const { delete[] memory; }

RomImage::RomImage(ByteView bytes)
    : file_(std::make_shared<File>(File{{bytes.begin(), bytes.end()}, add_to_crc32(0, bytes)})) {}

ByteView RomImage::bytes() const { return file_->bytes; }
std::uint32_t RomImage::crc32() const { return file_->crc32; }

RomImage::Mapping RomImage::map(std::size_t size, std::size_t copies) const {
  Mapping mapping(new std::uint8_t[size](), {size});
  const std::size_t each = std::min(bytes().size(), size / copies);
  for (std::size_t copy = 0; copy < copies; ++copy)
    std::copy_n(bytes().begin(), each, mapping.get() + copy * each);
  return mapping;
}

}  // namespace framelock::emulator
