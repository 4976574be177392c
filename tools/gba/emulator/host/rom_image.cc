#include "tools/gba/emulator/rom_image.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <system_error>

#include "tools/gba/emulator/crc32.h"

namespace framelock::emulator {
namespace {

[[noreturn]] void throw_errno() {
  throw std::system_error(errno, std::generic_category(), "the ROM cannot be held in memory");
}

std::uint8_t* map_private(void* at, std::size_t size, int flags, int descriptor) {
  void* memory = mmap(at, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | flags, descriptor, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return static_cast<std::uint8_t*>(memory);
}

}  // namespace

// This is a file in memory, since only a file's pages can be shared until they are written.
struct RomImage::File {
  File() = default;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { close(descriptor); }

  int descriptor = memfd_create("rom", MFD_CLOEXEC);
  std::size_t size = 0;
  std::uint32_t crc32 = 0;
  Mapping memory;
};

void RomImage::Unmap::operator()(std::uint8_t* memory) const { munmap(memory, size); }

RomImage::RomImage(ByteView bytes) {
  const auto file = std::make_shared<File>();
  if (file->descriptor < 0) throw_errno();
  while (file->size < bytes.size()) {
    const ssize_t count = write(file->descriptor, &bytes[file->size], bytes.size() - file->size);
    if (count < 0) throw_errno();
    file->size += static_cast<std::size_t>(count);
  }
  file->crc32 = add_to_crc32(0, bytes);
  file_ = file;
  if (!bytes.empty()) file->memory = map(bytes.size());
}

ByteView RomImage::bytes() const { return {file_->memory.get(), file_->size}; }
std::uint32_t RomImage::crc32() const { return file_->crc32; }

RomImage::Mapping RomImage::map(std::size_t size, std::size_t copies) const {
  Mapping mapping(map_private(nullptr, size, MAP_ANONYMOUS, -1), {size});
  const std::size_t each = std::min(file_->size, size / copies);
  for (std::size_t copy = 0; copy < copies && each > 0; ++copy) {
    map_private(mapping.get() + copy * each, each, MAP_FIXED, file_->descriptor);
  }
  return mapping;
}

}  // namespace framelock::emulator
