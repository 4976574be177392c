#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/gba/symbols/target.h"

struct Elf;
struct Elf_Scn;

namespace framelock::symbols {

struct Symbol {
  std::string_view linker_name;
  std::uint32_t address = 0;  // without the Thumb bit
  std::uint32_t size = 0;     // 0 where the assembler was not told
  bool is_function = false;
  bool is_thumb = false;
  std::uint16_t section = 0;  // its number
};

// A linked GBA program, read whole, so that a rebuild cannot disturb it. Any thread may use it.
// Everything here throws InputError, naming the file.
class ElfImage {
 public:
  explicit ElfImage(std::filesystem::path file);
  ElfImage(const ElfImage&) = delete;
  ElfImage& operator=(const ElfImage&) = delete;

  const std::filesystem::path& file() const { return file_; }
  bool is_stripped() const { return symbols_.empty(); }
  bool has_dwarf() const { return has_dwarf_; }

  // Returns whether the program is linked to be loaded at 0x02000000, with no cartridge.
  bool is_multiboot() const { return start_ == ewram_start; }

  // Returns what objcopy -O binary writes: from 0x08000000, or for multiboot from 0x02000000. A
  // multiboot program that leaves its header to a packer gets a loader there.
  std::vector<std::uint8_t> cartridge() const;

  // Throws unless `rom` holds this program. Its header, gaps and anything appended may differ.
  void check_matches(std::span<const std::uint8_t> rom,
                     const std::filesystem::path& rom_file) const;

  // Takes the linker's name or the source's. Throws if there is no such symbol, or more than one.
  Symbol symbol(std::string_view name) const;
  std::vector<Symbol> symbols_named(std::string_view name) const;
  std::span<const Symbol> symbols() const { return symbols_; }

  const Symbol* function_symbol_at(std::uint32_t pc) const;
  std::optional<std::string> function_at(std::uint32_t pc) const;

  // Returns 2 or 4 for Thumb or ARM code, and 0 for data or if the ELF does not say.
  std::uint32_t instruction_width_at(std::uint32_t address) const;

  // Returns the initial bytes from a run-time address to the end of its section.
  std::string_view bytes_at(std::uint32_t address) const;
  std::uint32_t word_at(std::uint32_t address) const;  // with zeros past that end
  bool is_read_only(std::uint32_t address) const;

  std::vector<Overlay> overlays() const;
  std::optional<Overlay> overlay_of(const Symbol& symbol) const;
  bool is_overlaid(std::uint32_t address) const;

  Elf* handle() const { return elf_.get(); }

 private:
  struct Section {
    std::uint32_t address = 0;
    std::uint32_t load_address = 0;
    std::string_view bytes;
    bool is_writable = false;
  };
  struct Close {
    void operator()(Elf* elf) const;
  };

  void check_header() const;
  void read_sections();
  void read_symbols(Elf_Scn* table, std::size_t strings);
  void check_not_for_ds() const;
  void choose_loaded_sections();
  void add_loader(std::vector<std::uint8_t>& image) const;
  const Section* section_at(std::uint32_t address) const;

  std::filesystem::path file_;
  std::string bytes_;
  std::unique_ptr<Elf, Close> elf_;
  std::vector<Section> sections_;                  // by load address
  std::string_view attributes_;                    // the section that says which CPU it is for
  std::uint32_t start_ = 0;                        // the address of the image's first byte
  std::size_t sections_in_image_ = 0;              // these come first; a loader places the rest
  std::vector<Symbol> symbols_;                    // by address
  std::map<std::size_t, Overlay> overlays_;        // by their sections' numbers
  std::map<std::uint32_t, std::uint32_t> widths_;  // of instructions, from each address on
  bool has_dwarf_ = false;
};

}  // namespace framelock::symbols
