#include "tools/gba/symbols/sources.h"

#include "tests/tools/gba/symbols/running_program.h"
#include "third_party/catch2.h"
#include "tools/gba/symbols/symbols.h"

namespace framelock::symbols {
namespace {

TEST_CASE("a library is known by the part of its path that the game's folder does not share") {
  const auto [folder, file, is_library] = GENERATE(table<std::string, std::string, bool>({
      {"/home/hop/build", "/home/hop/src/main.c", false},
      {"/home/hop/build", "/home/hop/vendor/maths.c", true},
      {"/home/vendor/hop/build", "/home/vendor/hop/src/main.c", false},
      {"/home/vendor/hop/build", "/home/vendor/hop/vendor/maths.c", true},
      {"/home/bn_hop", "/home/bn_hop/src/main.cpp", false},
      {"/home/bn_hop", "/home/butano/src/bn_core.cpp", true},
      {"/home/vendors", "/home/vendor/maths.c", true},
      {"/opt/devkitpro/examples/hop", "/opt/devkitpro/examples/hop/main.c", false},
      {"/opt/devkitpro/examples/hop", "/opt/devkitpro/libgba/include/gba_dma.h", true},
      {"/agb/agb", "/agb/agb/src/lib.rs", true},
      {"", "/home/vendor/maths.c", true},
  }));
  CAPTURE(folder, file);
  CHECK(is_library_file(file, folder) == is_library);
}

TEST_CASE("a game that is built in a folder with a library's name keeps its lines and variables") {
  const Symbols symbols(testing::elf_of("in-vendor"));
  const auto place = symbols.source_line(symbols.function_symbols("bonus_round").at(0).address);
  REQUIRE(place);
  CHECK_THAT(place->file, Catch::StartsWith("/home/vendor/bn_game/"));
  CHECK_FALSE(symbols.line_table().lines.empty());
  CHECK(symbols.list({.pattern = "hero.pos", .with_libraries = false}).leaves.size() == 2);
}

}  // namespace
}  // namespace framelock::symbols
