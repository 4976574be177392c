#pragma once

#include <filesystem>
#include <memory>

#include "tools/emulator/rom_image.h"
#include "tools/formats/game_file.h"
#include "tools/symbols/symbols.h"

namespace framelock::machines {

// A ROM and its ELF, read whole. Everything here throws InputError.
struct RomFiles {
  // An ELF or a .gba.
  explicit RomFiles(const std::filesystem::path& rom);

  static RomFiles of(const formats::GameFile& file);

  // The one that the .gba was made from.
  void add_elf(const std::filesystem::path& elf, const std::filesystem::path& rom);

  // Throws if there is no ELF, saying that `what` needs one.
  const symbols::Symbols& symbols_for(std::string_view what) const;

  emulator::RomImage image;
  std::unique_ptr<const symbols::Symbols> symbols;  // null if there is no ELF
};

}  // namespace framelock::machines
