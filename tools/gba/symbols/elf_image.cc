#include "tools/gba/symbols/elf_image.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/gba/symbols/libdw.h"
#include "tools/gba/symbols/names.h"
#include "tools/gba/symbols/target.h"
#include "tools/gba/symbols/zstd_sections.h"

namespace framelock::symbols {
namespace {

constexpr std::size_t max_elf_bytes = 1 << 30;
constexpr std::string_view cut_short = "is truncated or damaged; build or copy it again";

std::uint32_t load_address_of(Elf* elf, const Elf32_Shdr& section) {
  std::size_t count = 0;
  const Elf32_Phdr* segments = libdw().elf32_getphdr(elf);
  if (segments == nullptr || libdw().elf_getphdrnum(elf, &count) != 0) return section.sh_addr;
  for (const Elf32_Phdr& segment : std::span(segments, count)) {
    const std::uint32_t offset = section.sh_offset - segment.p_offset;
    if (segment.p_type == PT_LOAD && offset < segment.p_filesz) return segment.p_paddr + offset;
  }
  return section.sh_addr;
}

// Linker scripts also lay a heap or a stack over other sections, but those begin elsewhere.
std::map<std::size_t, Overlay> overlays_among(std::map<std::size_t, Overlay> sections) {
  const auto all = sections;
  std::erase_if(sections, [&](const auto& entry) {
    return std::ranges::none_of(all, [&](const auto& other) {
      const Overlay& a = entry.second;
      const Overlay& b = other.second;
      const bool have_images = a.load_address != 0 && b.load_address != 0;
      return entry.first != other.first && (have_images ? a.overlaps(b) : a.address == b.address);
    });
  });
  return sections;
}

}  // namespace

void ElfImage::Close::operator()(Elf* elf) const { libdw().elf_end(elf); }

ElfImage::ElfImage(std::filesystem::path file)
    : file_(std::move(file)), bytes_(read_file(file_, max_elf_bytes)) {
  if (!bytes_.starts_with(ELFMAG)) {
    throw InputError(
        file_, "is not an ELF; name the file that the linker wrote, from which the .gba is made");
  }
  if (bytes_.size() < sizeof(Elf32_Ehdr) || !unpack_zstd_sections(bytes_)) {
    throw InputError(file_, cut_short);
  }
  elf_.reset(libdw().elf_memory(bytes_.data(), bytes_.size()));
  if (!elf_) throw InputError(file_, cut_short);
  check_header();
  read_sections();
  choose_loaded_sections();
}

void ElfImage::check_header() const {
  const Elf32_Ehdr* header = libdw().elf32_getehdr(elf_.get());
  if (header == nullptr || header->e_machine != EM_ARM || header->e_ident[EI_DATA] != ELFDATA2LSB) {
    throw InputError(file_,
                     "is an ELF for another CPU than the GBA's 32-bit little-endian ARM; "
                     "name the one that your GBA toolchain links");
  }
  if (header->e_type != ET_EXEC) {
    throw InputError(file_, "is not a linked program; name the ELF that the linker wrote");
  }
  if (header->e_shoff + header->e_shnum * sizeof(Elf32_Shdr) > bytes_.size()) {
    throw InputError(file_, cut_short);
  }
}

void ElfImage::read_sections() {
  Elf* elf = elf_.get();
  const std::size_t section_names = libdw().elf32_getehdr(elf)->e_shstrndx;
  std::map<std::size_t, Overlay> in_ram;
  std::size_t number = 0;
  for (Elf_Scn* section = nullptr; (section = libdw().elf_nextscn(elf, section)) != nullptr;) {
    const Elf32_Shdr* header = libdw().elf32_getshdr(section);
    if (header == nullptr) throw InputError(file_, cut_short);
    ++number;
    if ((header->sh_flags & (SHF_ALLOC | SHF_TLS)) == SHF_ALLOC && header->sh_size != 0 &&
        header->sh_addr < cartridge_start) {
      in_ram[number] = {header->sh_addr, header->sh_size,
                        header->sh_type == SHT_NOBITS ? 0 : load_address_of(elf, *header)};
    }
    if (header->sh_type == SHT_NOBITS || header->sh_size == 0) continue;
    if (std::size_t{header->sh_offset} + header->sh_size > bytes_.size()) {
      throw InputError(file_, cut_short);
    }
    const char* name = libdw().elf_strptr(elf, section_names, header->sh_name);
    if (name != nullptr && std::string_view(name).ends_with("debug_info")) has_dwarf_ = true;
    if (header->sh_type == SHT_SYMTAB) read_symbols(section, header->sh_link);
    const auto bytes = std::string_view(bytes_).substr(header->sh_offset, header->sh_size);
    if (header->sh_type == SHT_ARM_ATTRIBUTES) attributes_ = bytes;
    if ((header->sh_flags & SHF_ALLOC) == 0) continue;
    sections_.push_back({header->sh_addr, load_address_of(elf, *header), bytes,
                         (header->sh_flags & SHF_WRITE) != 0});
  }
  overlays_ = overlays_among(std::move(in_ram));
}

void ElfImage::read_symbols(Elf_Scn* table, std::size_t strings) {
  const Elf_Data* data = libdw().elf_getdata(table, nullptr);
  if (data == nullptr || data->d_buf == nullptr) return;
  for (const Elf32_Sym& entry :
       std::span(static_cast<const Elf32_Sym*>(data->d_buf), data->d_size / sizeof(Elf32_Sym))) {
    const int type = ELF32_ST_TYPE(entry.st_info);
    const char* name = libdw().elf_strptr(elf_.get(), strings, entry.st_name);
    if (name == nullptr || name[0] == '\0' || type > STT_FUNC || entry.st_shndx == SHN_UNDEF)
      continue;
    // $a, $t and $d only mark where ARM code, Thumb code and data begin.
    if (name[0] == '$') {
      std::uint32_t& width = widths_[entry.st_value];
      width = std::max(width, name[1] == 'a' ? 4U : name[1] == 't' ? 2U : 0U);
      continue;
    }
    const bool is_thumb = type == STT_FUNC && entry.st_value % 2 == 1;
    symbols_.push_back({name, entry.st_value - is_thumb, entry.st_size, type == STT_FUNC, is_thumb,
                        entry.st_shndx});
  }
  std::ranges::stable_sort(symbols_, {}, &Symbol::address);
}

std::uint32_t ElfImage::instruction_width_at(std::uint32_t address) const {
  const auto after = widths_.upper_bound(address);
  return after == widths_.begin() ? 0 : std::prev(after)->second;
}

std::vector<Symbol> ElfImage::symbols_named(std::string_view name) const {
  std::vector<Symbol> exact;
  std::vector<Symbol> in_a_scope;
  for (const Symbol& symbol : symbols_) {
    const std::string signature = demangle(symbol.linker_name);
    const std::string plain = plain_name(symbol.linker_name);
    if (symbol.linker_name == name || signature == name || plain == name) {
      exact.push_back(symbol);
    } else if (ends_with_scopes(plain, name)) {
      in_a_scope.push_back(symbol);
    }
  }
  std::vector<Symbol> found = exact.empty() ? in_a_scope : exact;
  const auto are_aliases = [](const Symbol& a, const Symbol& b) {
    return a.address == b.address && a.section == b.section;
  };
  found.erase(std::unique(found.begin(), found.end(), are_aliases), found.end());
  return found;
}

Symbol ElfImage::symbol(std::string_view name) const {
  if (is_stripped()) {
    throw InputError(
        file_,
        "is stripped, so it has no symbols; link it without -s or strip, or give an address");
  }
  const std::vector<Symbol> found = symbols_named(name);
  if (found.size() == 1) return found.front();
  std::vector<std::string> names;
  if (found.empty()) {
    for (const Symbol& one : symbols_) names.push_back(plain_name(one.linker_name));
    throw InputError(file_, fmt::format("has no symbol {}; {}", quote(name),
                                        nearest_name(name, names, "nm lists them")));
  }
  for (const Symbol& one : found) {
    names.push_back(fmt::format("{} at {:#010x}", one.linker_name, one.address));
  }
  throw InputError(
      file_, fmt::format("the symbol {} is ambiguous: {}; give a full name, a path or an address",
                         quote(name), fmt::join(names, ", ")));
}

const Symbol* ElfImage::function_symbol_at(std::uint32_t pc) const {
  auto at = std::ranges::upper_bound(symbols_, pc, {}, &Symbol::address);
  while (at != symbols_.begin()) {
    if (!(--at)->is_function) continue;
    if (pc - at->address < at->size) return &*at;
    // A function in assembly may state no size.
    const bool is_alias = at != symbols_.begin() && std::prev(at)->address == at->address;
    if (is_alias) continue;
    const bool is_open = at->size == 0 && pc - at->address < bytes_at(at->address).size();
    return is_open ? &*at : nullptr;
  }
  return nullptr;
}

std::optional<std::string> ElfImage::function_at(std::uint32_t pc) const {
  const Symbol* function = function_symbol_at(pc);
  if (function == nullptr) return std::nullopt;
  return plain_name(function->linker_name);
}

const ElfImage::Section* ElfImage::section_at(std::uint32_t address) const {
  const auto found = std::ranges::find_if(
      sections_, [&](const Section& one) { return address - one.address < one.bytes.size(); });
  return found == sections_.end() ? nullptr : &*found;
}

std::string_view ElfImage::bytes_at(std::uint32_t address) const {
  const Section* section = section_at(address);
  return section != nullptr ? section->bytes.substr(address - section->address) : "";
}

std::uint32_t ElfImage::word_at(std::uint32_t address) const {
  std::uint32_t word = 0;
  bytes_at(address).copy(reinterpret_cast<char*>(&word), sizeof word);
  return word;
}

std::vector<Overlay> ElfImage::overlays() const {
  std::vector<Overlay> all;
  for (const auto& [number, overlay] : overlays_) {
    if (overlay.load_address != 0) all.push_back(overlay);
  }
  return all;
}

std::optional<Overlay> ElfImage::overlay_of(const Symbol& symbol) const {
  const auto found = overlays_.find(symbol.section);
  return found == overlays_.end() ? std::nullopt : std::optional(found->second);
}

bool ElfImage::is_overlaid(std::uint32_t address) const {
  return std::ranges::any_of(overlays_, [&](const auto& entry) {
    return entry.second.overlaps({address, 1});
  });
}

bool ElfImage::is_read_only(std::uint32_t address) const {
  if (is_overlaid(address)) return false;
  const Section* section = section_at(address);
  return section != nullptr && (!section->is_writable || address >= cartridge_start);
}

}  // namespace framelock::symbols
