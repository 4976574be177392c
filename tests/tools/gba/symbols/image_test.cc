#include "tests/support/scratch.h"
#include "tests/tools/gba/symbols/running_program.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"

namespace framelock::symbols {
namespace {

using Catch::Contains;
using testing::elf_of;

std::vector<std::uint8_t> objcopy_output(const std::string& build) {
  const std::string bytes = read_file("tests/tools/gba/symbols/" + build + ".gba", 1 << 20);
  return {bytes.begin(), bytes.end()};
}

}  // namespace

TEST_CASE("the cartridge is what objcopy writes") {
  for (const std::string build : {"O0-dwarf5", "lto-dwarf5", "stripped", "multiboot"}) {
    const ElfImage image(elf_of(build));
    CHECK(image.cartridge() == objcopy_output(build));
    CHECK(image.is_multiboot() == (build == "multiboot"));
  }
}

TEST_CASE("a ROM matches its ELF whatever gbafix did, and not after any other change") {
  const ElfImage image(elf_of("O2-dwarf5"));
  std::vector<std::uint8_t> rom = objcopy_output("O2-dwarf5");
  std::fill(rom.begin() + 4, rom.begin() + 0xC0, 0x55);
  rom.resize(1 << 16, 0xFF);
  CHECK_NOTHROW(image.check_matches(rom, "a.gba"));
  CHECK_THROWS_WITH(image.check_matches({rom.data(), 0x100}, "a.gba"),
                    Contains("ends at byte 0x100"));
  rom[0x123] ^= 1;
  CHECK_THROWS_WITH(image.check_matches(rom, "a.gba"), Contains("a.gba") && Contains("0x123"));
}

TEST_CASE("a file that is no whole GBA ELF is refused") {
  const testing::Scratch scratch;
  std::string elf = read_file(elf_of("O2-dwarf5"), 1 << 20);
  CHECK_THROWS_WITH(ElfImage("tests/tools/gba/symbols/arm.gba"),
                    Contains("arm.gba: is not an ELF"));
  CHECK_THROWS_WITH(ElfImage(elf_of("not-gba")), Contains("not linked for the GBA"));
  for (const std::size_t size :
       {std::size_t{10}, std::size_t{60}, elf.size() / 2, elf.size() - 1}) {
    CHECK_THROWS_WITH(ElfImage(scratch.write("cut.elf", elf.substr(0, size))),
                      Contains("truncated"));
  }
  elf[18] = 3;  // e_machine: x86
  CHECK_THROWS_WITH(ElfImage(scratch.write("x86.elf", elf)), Contains("another CPU"));
}

TEST_CASE("without DWARF there are symbols, and without symbols there are addresses") {
  const Symbols plain(elf_of("no-dwarf"));
  testing::RunningProgram program(plain);
  program.run_to_tick(1);
  CHECK_THROWS_WITH(plain.watch({.path = "ticks"}), Contains("no-dwarf.elf") && Contains("add -g"));
  CHECK(program.raw(plain.watch({.symbol = "enemies", .offset = 12, .type = "u16"})) == 4);
  CHECK(program.raw(plain.watch({.symbol = "game::hero", .offset = 4, .type = "s16"})) == -2048);
  CHECK(plain.image().symbol("enemies").size == 32);
  CHECK_THROWS_WITH(plain.watch({.symbol = "enemies", .offset = 30, .type = "u32"}),
                    Contains("outside"));
  CHECK_THROWS_WITH(plain.watch({.symbol = "enemys", .type = "u8"}), Contains("mean 'enemies'"));
  CHECK_THROWS_WITH(plain.watch({.symbol = "count", .type = "u8"}), Contains("ambiguous"));
  CHECK_THROWS_WITH(plain.watch({.symbol = "ticks", .type = "int"}), Contains("s32"));

  const Symbols stripped(elf_of("stripped"));
  CHECK_THROWS_WITH(stripped.watch({.symbol = "ticks", .type = "u8"}), Contains("stripped"));
  CHECK_THROWS_WITH(stripped.function_symbols("main"), Contains("stripped"));
  CHECK(program.raw(stripped.watch({.address = 0x0800'0003, .type = "u8"})) == 0xEA);
  CHECK_THROWS_WITH(stripped.watch({.address = 0x0300'8000, .type = "u8"}), Contains("no memory"));
}

TEST_CASE("a function's entry is reached once for each call") {
  const Symbols symbols(elf_of(GENERATE(from_range(testing::debug_builds))));
  CAPTURE(symbols.image().file());
  const std::vector<Symbol> entries = symbols.function_symbols("game::update");
  REQUIRE(entries.size() == 1);
  CHECK(symbols.image().function_at(entries[0].address + 2) == "game::update");
  CHECK_FALSE(symbols.image().function_at(0x0300'7000));
  testing::RunningProgram program(symbols);
  const Watch ticks = symbols.watch({.path = "ticks"});
  int arrivals = 0;
  for (; program.raw(ticks) != 3; program.step())
    arrivals += program.registers().r[15] == entries[0].address;
  CHECK(arrivals == 5);

  CHECK(symbols.function_symbols("game::draw(int)").at(0).address !=
        symbols.function_symbols("game::draw(char)").at(0).address);
  CHECK_THROWS_WITH(symbols.function_symbols("game::draw"), Contains("game::draw(char)"));
  CHECK_THROWS_WITH(symbols.function_symbols("game::updat"), Contains("mean 'game::update'"));
  CHECK_THROWS_WITH(symbols.function_symbols("game::always_inlined"), Contains("inlined away"));
  CHECK_THROWS_WITH(symbols.function_symbols("game::partly_inlined"), Contains("in keep_globals"));
}

}  // namespace framelock::symbols
