#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tools/formats/game_file.h"
#include "tools/gba/emulator/rom_image.h"
#include "tools/gba/symbols/symbols.h"

namespace framelock::machines {

// A ROM and its ELF, read whole. Everything here throws InputError.
struct RomFiles {
  // `rom` is an ELF or a .gba. An ELF also brings what its build appended to the .gba beside it.
  explicit RomFiles(const std::filesystem::path& rom);

  // Games share them for as long as any is open and the files stay as they are.
  static std::shared_ptr<const RomFiles> of(const formats::GameFile& file);

  // Adds the ELF that the .gba was made from.
  void add_elf(const std::filesystem::path& elf, const std::filesystem::path& rom);

  // Throws if there is no ELF, saying that `what` needs one.
  const symbols::Symbols& symbols_for(std::string_view what) const;

  emulator::RomImage image;
  std::string digest;
  bool is_multiboot = false;
  std::unique_ptr<const symbols::Symbols> symbols;  // null if there is no ELF
  std::optional<std::string> staleness;             // a note, if a source is newer than the ELF
};

// Returns whether the file is this program with more than padding behind it, such as a GBFS
// archive.
bool has_appended_data(const std::filesystem::path& gba, const symbols::ElfImage& elf);

}  // namespace framelock::machines
