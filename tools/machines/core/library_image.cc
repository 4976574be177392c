#include "tools/machines/core/library_image.h"

#include <elf.h>

#include <cstring>

#include "tools/formats/error.h"
#include "tools/formats/file.h"
#include "tools/formats/provenance.h"

namespace framelock::machines {
using formats::InputError;
namespace {

std::string read_library(const std::filesystem::path& path) {
  constexpr std::size_t max_library_bytes = std::size_t{256} << 20;
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw InputError(path, "there is no such library; build it first");
  }
  std::string bytes = formats::read_file(path, max_library_bytes);
  if (!bytes.starts_with(ELFMAG) || bytes[EI_CLASS] != ELFCLASS64) {
    throw InputError(path,
                     "this is no shared library for this computer; build it with "
                     "cc -shared -fPIC");
  }
  return bytes;
}

// The loader would map what is missing, and crash on it.
void check_holds(const LibraryImage& image, std::size_t offset, std::size_t size) {
  if (offset > image.bytes.size() || size > image.bytes.size() - offset) {
    throw InputError(image.path, "the library is cut short; build it again");
  }
}

template <class Record>
Record record_at(const LibraryImage& image, std::size_t offset) {
  check_holds(image, offset, sizeof(Record));
  Record record;
  std::memcpy(&record, &image.bytes[offset], sizeof record);
  return record;
}

}  // namespace

LibraryImage::LibraryImage(std::filesystem::path file)
    : path(std::move(file)), bytes(read_library(path)), digest(formats::digest_of(bytes)) {
  const auto header = record_at<Elf64_Ehdr>(*this, 0);
  for (std::size_t i = 0; i < header.e_phnum; ++i) {
    const auto segment = record_at<Elf64_Phdr>(*this, header.e_phoff + i * sizeof(Elf64_Phdr));
    check_holds(*this, segment.p_offset, segment.p_filesz);
    if (segment.p_type == PT_LOAD) {
      segments.push_back({segment.p_vaddr, segment.p_memsz, (segment.p_flags & PF_W) != 0});
    }
    if (segment.p_type == PT_DYNAMIC) take_constructors(segment.p_offset, segment.p_filesz);
  }
}

void LibraryImage::take_constructors(std::size_t dynamic_offset, std::size_t dynamic_size) {
  for (std::size_t i = 0; i < dynamic_size / sizeof(Elf64_Dyn); ++i) {
    const std::size_t offset = dynamic_offset + i * sizeof(Elf64_Dyn);
    auto entry = record_at<Elf64_Dyn>(*this, offset);
    if (entry.d_tag == DT_INIT_ARRAY) constructors_offset = entry.d_un.d_ptr;
    if (entry.d_tag != DT_INIT_ARRAYSZ) continue;
    constructor_count = entry.d_un.d_val / sizeof(Elf64_Addr);
    entry.d_un.d_val = 0;
    std::memcpy(&bytes[offset], &entry, sizeof entry);
  }
}

}  // namespace framelock::machines
