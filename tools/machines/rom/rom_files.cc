#include "tools/machines/rom/rom_files.h"

#include <fmt/core.h>

#include "tools/emulator/console.h"
#include "tools/formats/error.h"
#include "tools/formats/file.h"

namespace framelock::machines {
namespace {

bool is_elf(const std::filesystem::path& path) {
  constexpr std::string_view magic = "\177ELF";
  std::string start(magic.size(), '\0');
  formats::open_file(path).read(start.data(), std::ssize(start));
  // One that was cut short is still best explained as an ELF.
  return start == magic || formats::has_ending(path, ".elf");
}

emulator::Bytes read_cartridge(const std::filesystem::path& path) {
  constexpr std::size_t header_bytes = 0xC0;
  constexpr char arm_branch = '\xEA';
  const std::string bytes = formats::read_file(path, emulator::Console::max_rom_bytes);
  if (bytes.size() < header_bytes || bytes[3] != arm_branch) {
    throw formats::InputError(path,
                              "is neither an ELF nor a GBA ROM, whose header starts with a branch; "
                              "name the .elf or .gba that your build writes, unzipped");
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace

RomFiles::RomFiles(const std::filesystem::path& rom) {
  if (is_elf(rom)) symbols = std::make_unique<symbols::Symbols>(rom);
  image = emulator::RomImage(symbols ? symbols->image().cartridge() : read_cartridge(rom));
}

RomFiles RomFiles::of(const formats::GameFile& file) {
  if (file.rom.path == file.path) return RomFiles(file.path);
  RomFiles files =
      formats::at_line(file.path, file.rom.line, [&] { return RomFiles(file.rom.path); });
  if (file.elf.is_given()) {
    formats::at_line(file.path, file.elf.line,
                     [&] { files.add_elf(file.elf.path, file.rom.path); });
  }
  return files;
}

void RomFiles::add_elf(const std::filesystem::path& elf, const std::filesystem::path& rom) {
  if (symbols) throw formats::InputError("the rom is an ELF already; drop this line");
  symbols = std::make_unique<symbols::Symbols>(elf);
  symbols->image().check_matches(image.bytes(), rom);
}

const symbols::Symbols& RomFiles::symbols_for(std::string_view what) const {
  if (symbols) return *symbols;
  throw formats::InputError(
      fmt::format("{} needs the game's ELF; name it with elf = \"FILE.elf\"", what));
}

}  // namespace framelock::machines
