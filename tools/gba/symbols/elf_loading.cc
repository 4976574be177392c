// Decides which of an ELF's bytes a console is given, and where.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "tools/base/error.h"
#include "tools/gba/symbols/elf_image.h"
#include "tools/gba/symbols/libdw.h"
#include "tools/gba/symbols/target.h"

namespace framelock::symbols {
namespace {

constexpr std::uint32_t max_cartridge_bytes = 32 << 20;
constexpr std::uint32_t max_multiboot_bytes = 256 << 10;
constexpr std::uint32_t rom_header_bytes = 0xC0;

// The loader copies a list of (address, size, bytes), and leaves zeros in the list's place.
constexpr std::array<std::uint32_t, 15> loader_code{
    0xEAFF'FFFF,  //       b     start
    0xE59F'0030,  // start ldr   r0, list
    0xE59F'5030,  //       ldr   r5, entry
    0xE3A0'4000,  //       mov   r4, #0
    0xE890'0006,  // next  ldm   r0, {r1, r2}
    0xE480'4004,  //       str   r4, [r0], #4
    0xE480'4004,  //       str   r4, [r0], #4
    0xE351'0000,  //       cmp   r1, #0
    0x012F'FF15,  //       bxeq  r5
    0xE590'3000,  // copy  ldr   r3, [r0]
    0xE480'4004,  //       str   r4, [r0], #4
    0xE481'3004,  //       str   r3, [r1], #4
    0xE252'2004,  //       subs  r2, r2, #4
    0xCAFF'FFFA,  //       bgt   copy
    0xEAFF'FFF4,  //       b     next
};
constexpr std::uint32_t branch_from_multiboot_entry = 0xEAFF'FFCE;  // from 0xC0 to 0

void put_word(std::vector<std::uint8_t>& image, std::size_t offset, std::size_t number) {
  const auto word = static_cast<std::uint32_t>(number);
  image.resize(std::max(image.size(), offset + sizeof word));
  std::memcpy(&image[offset], &word, sizeof word);
}

void pad_to_word(std::vector<std::uint8_t>& image) { image.resize((image.size() + 3) & ~3U); }

// The architecture comes after the vendor, a header, and any of three names.
bool needs_armv5(std::string_view attributes) {
  constexpr std::size_t first_tag = 16;
  constexpr std::string_view tags_of_names = "\x04\x05\x43";
  constexpr char tag_of_architecture = 6;
  constexpr char armv4t = 2;
  attributes.remove_prefix(std::min(attributes.size(), first_tag));
  while (!attributes.empty() && tags_of_names.find(attributes[0]) != std::string_view::npos) {
    attributes.remove_prefix(std::min(attributes.find('\0'), attributes.size() - 1) + 1);
  }
  return attributes.size() > 1 && attributes[0] == tag_of_architecture && attributes[1] > armv4t;
}

// Only a DS has main RAM past the GBA's, an ARM7's own RAM, and an ARM9's tightly coupled memories.
bool is_only_on_ds(std::uint32_t address) {
  const auto is_in = [&](std::uint32_t low, std::uint32_t high) {
    return low <= address && address < high;
  };
  return is_in(0x0230'0000, 0x0300'0000) || is_in(0x037F'8000, 0x0381'0000) ||
         is_in(0x0100'0000, 0x0200'0000) || is_in(0x0B00'0000, 0x0B00'4000);
}

}  // namespace

// A DS program loads where a multiboot one does.
void ElfImage::check_not_for_ds() const {
  const auto is_in_main_ram = [](const Section& one) {
    return one.load_address >> 24 == ewram_start >> 24;
  };
  if (std::ranges::any_of(sections_, is_only_on_ds, &Section::address) ||
      (needs_armv5(attributes_) && std::ranges::any_of(sections_, is_in_main_ram))) {
    throw InputError(file_,
                     "is built for the Nintendo DS, and framelock plays only the GBA; name "
                     "a GBA build, made with -mcpu=arm7tdmi");
  }
}

void ElfImage::choose_loaded_sections() {
  const bool has_cartridge =
      std::ranges::count(sections_, cartridge_start, &Section::load_address) > 0;
  if (!has_cartridge) check_not_for_ds();
  start_ = has_cartridge ? cartridge_start : ewram_start;
  const std::uint32_t room = has_cartridge ? max_cartridge_bytes : max_multiboot_bytes;
  const auto offset_of = [&](const Section& one) { return one.load_address - start_; };
  std::ranges::sort(sections_, {}, offset_of);
  const std::uint32_t first = sections_.empty() ? room : offset_of(sections_.front());
  const bool needs_loader = first >= rom_header_bytes && first <= 2 * rom_header_bytes;
  if (first != 0 && !needs_loader) {
    throw InputError(file_,
                     "is not linked for the GBA: nothing loads at 0x08000000, or at "
                     "0x02000000 for multiboot; link it with a GBA linker script");
  }
  const auto is_in_image = [&](const Section& one) { return offset_of(one) < room; };
  std::erase_if(sections_, [&](const Section& one) {
    const bool is_in_ram =
        one.load_address < cartridge_start &&
        is_mapped(one.load_address, static_cast<std::uint32_t>(one.bytes.size()));
    return !is_in_image(one) && !(needs_loader && is_in_ram);
  });
  sections_in_image_ = std::ranges::count_if(sections_, is_in_image);
  const Section& last = sections_[sections_in_image_ - 1];
  if (offset_of(last) + last.bytes.size() > room || (needs_loader && cartridge().size() > room)) {
    throw InputError(
        file_,
        fmt::format("loads more than the {} bytes that a GBA has room for; shrink it", room));
  }
}

std::vector<std::uint8_t> ElfImage::cartridge() const {
  std::vector<std::uint8_t> rom;
  for (const Section& section : std::span(sections_).first(sections_in_image_)) {
    rom.resize(section.load_address - start_);
    rom.insert(rom.end(), section.bytes.begin(), section.bytes.end());
  }
  if (sections_.front().load_address != start_) add_loader(rom);
  return rom;
}

// The loader does the work of Wonderful's packer, which also places sections in other memories.
void ElfImage::add_loader(std::vector<std::uint8_t>& image) const {
  pad_to_word(image);
  std::memcpy(image.data(), loader_code.data(), sizeof loader_code);
  put_word(image, sizeof loader_code, start_ + image.size());
  put_word(image, sizeof loader_code + 4, libdw().elf32_getehdr(elf_.get())->e_entry);
  if (sections_.front().load_address > start_ + rom_header_bytes) {
    put_word(image, rom_header_bytes, branch_from_multiboot_entry);
  }
  for (auto rest = std::span(sections_).subspan(sections_in_image_); !rest.empty();) {
    const std::uint32_t address = rest.front().load_address & ~3U;
    std::vector<std::uint8_t> block;
    // Neighbours that share a word are copied as one.
    for (; !rest.empty() && rest.front().load_address - address < block.size() + 4;
         rest = rest.subspan(1)) {
      block.resize(rest.front().load_address - address);
      block.insert(block.end(), rest.front().bytes.begin(), rest.front().bytes.end());
    }
    pad_to_word(block);
    put_word(image, image.size(), address);
    put_word(image, image.size(), block.size());
    image.insert(image.end(), block.begin(), block.end());
  }
  put_word(image, image.size() + 4, 0);
}

void ElfImage::check_matches(std::span<const std::uint8_t> rom,
                             const std::filesystem::path& rom_file) const {
  for (const Section& section : std::span(sections_).first(sections_in_image_)) {
    std::size_t offset = section.load_address - start_;
    for (const char byte : section.bytes) {
      const bool has_ended = offset >= rom.size();
      if (has_ended ||
          (offset >= rom_header_bytes && rom[offset] != static_cast<std::uint8_t>(byte))) {
        throw InputError(rom_file,
                         fmt::format("was not made from {}: it {} at byte {:#x}; rebuild both, or "
                                     "name the ELF alone as the rom",
                                     file_.string(), has_ended ? "ends" : "differs", offset));
      }
      ++offset;
    }
  }
}

}  // namespace framelock::symbols
