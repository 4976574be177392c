#include "tests/support/scratch.h"
#include "tests/tools/maps/sketch.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"

namespace framelock::testing {
namespace {

using Catch::Contains;

constexpr const char* cave = "......\n1..-.G\n###^##\n";
constexpr const char* attic =
    R"({"identifier": "Attic", "pxWid": 32, "pxHei": 16, "layerInstances": [
  {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 16,
   "intGridCsv": [2, 1]}]})";

struct Project : Scratch {
  std::string text = read_file("tests/fuzz/seeds/cave.ldtk", 1 << 16);

  Project() {
    write("cave.ldtk", text);
    write("cave/Attic.ldtkl", attic);
  }
  formats::LevelFile level(std::string_view name) const { return maps::load_map(*this / name); }
};

TEST_CASE_METHOD(Project, "values, tags and entities mark by name, and the rest is solid") {
  CHECK(plain_text(level("cave.ldtk")) == cave);
  CHECK(format_level(level("cave.ldtk")) == "..e...\n1.H-.G\n###^##\nplatform 2 at 3 0 to 1 0\n");
  CHECK_THAT(notes_of(level("cave.ldtk")),
             Contains("value 'dirt' in layer 'Collisions' (4 tiles)") &&
                 Contains("first of the levels 'Cave', 'Attic'"));
  write("other.ldtk", replaced(text, "Collisions", "Terrain"));
  CHECK(plain_text(level("other.ldtk")) == "......\n1..-.G\n...^..\n");
}

TEST_CASE_METHOD(Project, "a level is named after a #, or by its own file") {
  CHECK(plain_text(level("cave.ldtk#cave")) == cave);
  CHECK(plain_text(level("cave.ldtk#Attic")) == "^^##\n^^##\n");
  CHECK(level("cave.ldtk#Attic").name() == "Attic");
  CHECK(plain_text(level("cave/Attic.ldtkl")) == "^^##\n^^##\n");
  CHECK_THROWS_WITH(level("cave.ldtk#Roof"), Contains("no level 'Roof'; it has 'Cave', 'Attic'"));
}

TEST_CASE_METHOD(Project, "a level's own file is read with its project's marks.toml") {
  write("marks.toml", "empty = ['value dirt']\ngoal = ['tiles 2']\ntile = 8");
  CHECK(plain_text(level("cave/Attic.ldtkl")) == "G.\n");
}

TEST_CASE_METHOD(Project, "a level that has lost its project says that its values have no names") {
  write("Attic.ldtkl", attic);
  CHECK(plain_text(level("Attic.ldtkl")) == "####\n####\n");
  CHECK_THAT(level("Attic.ldtkl").warnings.at(0), Contains("no names without its project"));
}

TEST_CASE_METHOD(Project, "the levels of several worlds are told apart by their world") {
  write("two.ldtk",
        fmt::format(R"({{"levels": [], "worlds": [{{"identifier": "A", "levels": [{0}]}},
                                    {{"identifier": "B", "levels": [{1}]}}]}})",
                    attic, replaced(attic, "2, 1", "0, 1")));
  CHECK(plain_text(level("two.ldtk#B.Attic")) == "..##\n..##\n");
  CHECK_THROWS_WITH(level("two.ldtk#Attic"), Contains("any of 'A.Attic', 'B.Attic'"));
}

TEST_CASE_METHOD(Project, "a project's scenery is its tiles, and not its values") {
  const auto scenery = maps::load_scenery(*this / "cave.ldtk#Cave");
  using Rectangle = maps::Scenery::Rectangle;
  CHECK(scenery.background == 0x40465BU);
  CHECK(scenery.sheets.at(0).image == *this / "art/rocks.png");
  REQUIRE(scenery.layers.size() == 1);
  const auto& piece = scenery.layers[0].pieces.at(0);
  CHECK(piece.source == Rectangle{11, 11, 8, 8});
  CHECK(piece.place == Rectangle{8, 8, 8, 8});
  CHECK(std::pair(piece.flip_x, piece.flip_y) == std::pair(false, true));
  CHECK(piece.opacity == 255);
  write("faint.ldtk", replaced(text, "\"f\": 2", "\"f\": 2, \"a\": 0.2"));
  CHECK(maps::load_scenery(*this / "faint.ldtk").layers.at(0).pieces.at(0).opacity == 51);
}

TEST_CASE_METHOD(Project, "a project that cannot be played names the cause") {
  const auto [from, to, message] = GENERATE(table<std::string, std::string, std::string>({
      {"\"levels\": [", "\"levels\": [,", "bad.ldtk:10: broken JSON"},
      {"\"levels\"", "\"rooms\"", "not an LDtk project"},
      {"\"__cHei\": 3", "\"__cHei\": 4", "layer 'Collisions' has 18 values, not 6 by 4"},
      {"\"__gridSize\": 8", "\"__gridSize\": 18", "tile = 16"},
      {"\"pxWid\": 48", "\"pxWid\": 40000", "the limits are"},
      {"\"pxWid\": 48", "\"pxWid\": \"wide\"", "not as LDtk writes it"},
  }));
  write("bad.ldtk", replaced(text, from, to));
  CHECK_THROWS_WITH(level("bad.ldtk"), Contains(message));
}

}  // namespace
}  // namespace framelock::testing
