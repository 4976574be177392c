#include "tools/gba/symbols/zstd_sections.h"

#include <elf.h>
#include <zstd.h>

#include <cstring>
#include <optional>

namespace framelock::symbols {
namespace {

constexpr Elf32_Word packed_with_zstd = 2;
constexpr std::size_t max_unpacked_elf_bytes = 1 << 30;

template <class Record>
std::optional<Record> record_at(const std::string& elf, std::size_t offset) {
  if (offset + sizeof(Record) > elf.size()) return std::nullopt;
  Record record;
  std::memcpy(&record, &elf[offset], sizeof record);
  return record;
}

}  // namespace

bool unpack_zstd_sections(std::string& elf) {
  const auto header = record_at<Elf32_Ehdr>(elf, 0);
  if (!header || header->e_ident[EI_CLASS] != ELFCLASS32) return true;
  for (std::size_t number = 0; number < header->e_shnum; ++number) {
    const std::size_t entry = header->e_shoff + number * sizeof(Elf32_Shdr);
    auto section = record_at<Elf32_Shdr>(elf, entry);
    if (!section || (section->sh_flags & SHF_COMPRESSED) == 0) continue;
    const auto packing = record_at<Elf32_Chdr>(elf, section->sh_offset);
    if (!packing || packing->ch_type != packed_with_zstd) continue;
    const std::size_t start = elf.size();
    if (section->sh_size < sizeof *packing ||
        std::size_t{section->sh_offset} + section->sh_size > start ||
        start + packing->ch_size > max_unpacked_elf_bytes) {
      return false;
    }
    elf.resize(start + packing->ch_size);
    const std::size_t size = ZSTD_decompress(elf.data() + start, packing->ch_size,
                                             &elf[section->sh_offset + sizeof *packing],
                                             section->sh_size - sizeof *packing);
    if (size != packing->ch_size) return false;
    section->sh_flags &= ~SHF_COMPRESSED;
    section->sh_offset = static_cast<Elf32_Off>(start);
    section->sh_size = packing->ch_size;
    section->sh_addralign = 1;
    std::memcpy(&elf[entry], &*section, sizeof *section);
  }
  return true;
}

}  // namespace framelock::symbols
