#include "tools/verify/import/shipped_rom.h"

#include "tools/base/error.h"
#include "tools/base/file.h"

namespace framelock::importer {

// What lists the packs changes with the ROM's program, but each pack says what it is and has a
// checksum, so they are simply looked for.
std::vector<formats::OwnedPack> packs_in_rom(const std::filesystem::path& rom) {
  constexpr std::size_t max_rom_bytes = std::size_t{32} << 20;
  constexpr std::size_t alignment = 4;
  // The program holds the mark too. Each false one may cost the checksum of a large level.
  constexpr int most_false_marks = 64;
  const std::string file = read_file(rom, max_rom_bytes);
  std::span rest(reinterpret_cast<const std::uint8_t*>(file.data()), file.size());
  std::vector<formats::OwnedPack> packs;
  for (int false_marks = 0; rest.size() >= alignment && false_marks < most_false_marks;) {
    sim::Pack pack;
    const sim::PackFault fault = sim::read_any_pack(rest, pack);
    if (fault == sim::PackFault::none) packs.emplace_back(pack);
    if (fault != sim::PackFault::none && fault != sim::PackFault::not_a_pack) ++false_marks;
    rest = rest.subspan(fault == sim::PackFault::none ? sim::any_pack_size(pack.rules) : alignment);
  }
  if (packs.empty()) {
    throw InputError(rom,
                     "this holds no level that framelock can read; give the ROM that "
                     "'framelock-gba rom' wrote for the tester");
  }
  return packs;
}

}  // namespace framelock::importer
