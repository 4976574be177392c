// Each sample is the smallest form of a real map that was once refused or misread.

#include "tests/support/scratch.h"
#include "tests/tools/maps/sketch.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"

namespace framelock::testing {
namespace {

using Catch::Contains;

formats::LevelFile sample(const std::string& name) {
  return maps::load_map("tests/tools/maps/samples/" + name);
}

TEST_CASE("a floor is found however it is marked") {
  const char* name = GENERATE("objects-only.tmx", "class-from-tile.tmx", "layer-name.tmx",
                              "rectangles.tmx", "spawn-and-collides.tmx", "tiny-offset.tmx");
  CAPTURE(name);
  CHECK(plain_text(sample(name)) == "......\n......\n.1....\n######\n");
  CHECK(sample(name).warnings.empty());
}

TEST_CASE("layers, values and objects mark") {
  CHECK(plain_text(sample("solid-layer.tmx")) == "...--.\n......\n.1...^\n######\n");
  CHECK(plain_text(sample("string-values.tmx")) == "...--.\n......\n.1....\n######\n");
  CHECK_THAT(plain_text(sample("hazard-object.tmx")), Catch::EndsWith("\n.1..^.G.\n########\n"));
  CHECK(plain_text(sample("world.ldtk")) == "..\n##\n");
}

TEST_CASE("only the top of a thick one-way tile is a floor") {
  CHECK_THAT(plain_text(sample("thick-one-way.tmx")),
             Catch::StartsWith("......\n......\n......\n......\n------\n......\n"));
}

TEST_CASE("a start is the bottom centre of its box as Tiled draws it") {
  CHECK(format_starts(sample("object-alignment.tmx").starts) == "12 40");
  CHECK(format_starts(sample("template-named.tmx").starts) == "24 40");
  CHECK(format_starts(sample("no-start.tmx").starts).empty());
}

TEST_CASE("an infinite map that states too great a size is as large as what is painted") {
  const formats::LevelFile level = sample("infinite-refused.tmx");
  CHECK(std::pair(level.width, level.height) == std::pair(16, 24));
  CHECK(format_starts(level.starts) == "12 40");
}

TEST_CASE("what is read by the grid, and not as it is drawn, gets a note") {
  CHECK_THAT(plain_text(sample("big-tile.tmx")), Contains("........\n.1..#...\n"));
  CHECK_THAT(notes_of(sample("big-tile.tmx")), Contains("'t17' has tiles of 32 by 16 px"));
  CHECK_THAT(plain_text(sample("collision-shape.tmx")), Contains("\n###...##\n"));
  CHECK_THAT(notes_of(sample("collision-shape.tmx")),
             Contains("collision shapes are unused") && Contains("(3 tiles)"));
  const Sketch moved =
      Sketch{.tiles = "<tileoffset x='0' y='4'/>" + tile(1, "solid")}.layer("l", "1");
  CHECK(moved.plain() == "#\n");
  CHECK_THAT(notes_of(moved.level()), Contains("offset of 0 4 px"));
}

TEST_CASE("a map whose template is lost still loads, with a warning") {
  const Scratch folder;
  const auto level = maps::load_map(
      folder.write("a.tmx", read_file("tests/tools/maps/samples/template-named.tmx", 1 << 16)));
  CHECK(format_starts(level.starts) == "16 24");
  REQUIRE(level.warnings.size() == 1);
  CHECK_THAT(level.warnings[0], Contains("a.tmx:12:") && Contains("start.tx"));
  CHECK(level.tilesets == std::vector{folder / "start.tx", folder / "marks.toml"});
}

}  // namespace
}  // namespace framelock::testing
