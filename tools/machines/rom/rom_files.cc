#include "tools/machines/rom/rom_files.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "tools/base/error.h"
#include "tools/base/file.h"
#include "tools/base/text.h"
#include "tools/formats/provenance.h"
#include "tools/gba/emulator/console.h"
#include "tools/machines/portable/cartridge_image.h"

namespace framelock::machines {
namespace fs = std::filesystem;
namespace {

bool is_elf(const fs::path& path) {
  constexpr std::string_view magic = "\177ELF";
  std::string start(magic.size(), '\0');
  open_file(path).read(start.data(), std::ssize(start));
  // A file that was cut short still gets the clearest error if it is taken for an ELF.
  return start == magic || has_ending(path, ".elf");
}

emulator::Bytes read_cartridge(const fs::path& path) {
  if (has_ending(path, ".nds")) {
    throw InputError(path, "is a Nintendo DS ROM, and framelock plays only the GBA");
  }
  const std::string bytes = read_file(path, emulator::max_rom_bytes);
  emulator::Bytes image(bytes.begin(), bytes.end());
  if (!has_cartridge_header(image)) {
    throw InputError(path,
                     "is neither an ELF nor a GBA ROM, whose header starts with a branch; "
                     "name the .elf or .gba that your build writes, unzipped");
  }
  return image;
}

fs::path gba_beside(fs::path elf) { return elf.replace_extension(".gba"); }

std::optional<std::string> note_on_sources(const symbols::Symbols& elf) {
  const std::vector<fs::path> newer = elf.newer_sources();
  if (newer.empty()) return std::nullopt;
  std::error_code ignored;
  return fmt::format(
      "{} is older than its source {}{}, so this result may be of old code; build it again",
      printable_path(elf.image().file()), printable_path(fs::proximate(newer[0], ignored)),
      newer.size() > 1 ? " and " + counted(newer.size() - 1, "other") : "");
}

// The stamp changes whenever the file is written or replaced.
std::string stamp_of(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return path.string() + '\n';
  return fmt::format("{} {} {} {}.{}\n", status.st_dev, status.st_ino, status.st_size,
                     status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

RomFiles read_rom_files(const formats::GameFile& file) {
  if (file.rom.path == file.path) return RomFiles(file.path);
  RomFiles files = at_line(file.path, file.rom.line, [&] { return RomFiles(file.rom.path); });
  if (file.elf.is_given()) {
    at_line(file.path, file.elf.line, [&] { files.add_elf(file.elf.path, file.rom.path); });
  }
  return files;
}

}  // namespace

bool has_appended_data(const fs::path& gba, const symbols::ElfImage& elf) {
  std::error_code missing;
  const std::size_t program_bytes = elf.cartridge().size();
  if (const auto size = fs::file_size(gba, missing); missing || size <= program_bytes) return false;
  try {
    const emulator::Bytes rom = read_cartridge(gba);
    elf.check_matches(rom, gba);
    return std::ranges::any_of(std::span(rom).subspan(std::min(program_bytes, rom.size())),
                               [](std::uint8_t byte) { return byte != 0 && byte != 0xFF; });
  } catch (const InputError&) {
    return false;
  }
}

RomFiles::RomFiles(const fs::path& rom) {
  if (is_elf(rom)) {
    symbols = std::make_unique<symbols::Symbols>(rom);
    const symbols::ElfImage& elf = symbols->image();
    const fs::path gba = gba_beside(rom);
    image = emulator::RomImage(has_appended_data(gba, elf) ? read_cartridge(gba) : elf.cartridge());
    is_multiboot = elf.is_multiboot();
    staleness = note_on_sources(*symbols);
  } else {
    image = emulator::RomImage(read_cartridge(rom));
    is_multiboot = needs_multiboot(image.bytes());
  }
  digest = formats::digest_of(
      std::string_view(reinterpret_cast<const char*>(image.bytes().data()), image.bytes().size()));
}

std::shared_ptr<const RomFiles> RomFiles::of(const formats::GameFile& file) {
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const RomFiles>> open;
  const std::string stamps =
      stamp_of(file.rom.path) + stamp_of(file.elf.path) + stamp_of(gba_beside(file.rom.path));
  const std::lock_guard lock(mutex);
  std::erase_if(open, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<const RomFiles> files = open[stamps].lock();
  if (!files) open[stamps] = files = std::make_shared<const RomFiles>(read_rom_files(file));
  return files;
}

void RomFiles::add_elf(const fs::path& elf, const fs::path& rom) {
  if (symbols) throw InputError("the rom is an ELF already; drop this line");
  symbols = std::make_unique<symbols::Symbols>(elf);
  symbols->image().check_matches(image.bytes(), rom);
  is_multiboot = symbols->image().is_multiboot();
  staleness = note_on_sources(*symbols);
}

const symbols::Symbols& RomFiles::symbols_for(std::string_view what) const {
  if (symbols) return *symbols;
  throw InputError(fmt::format("{} needs the game's ELF; name it with elf = \"FILE.elf\"", what));
}

}  // namespace framelock::machines
