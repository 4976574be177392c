#include "tests/support/scratch.h"
#include "tests/tools/maps/sketch.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using Catch::Contains;
using Catch::StartsWith;

Sketch unnamed(const std::string& marks, int side = 8) {
  const std::string tiles = tile(2, "Rock") + tile(3, "", properties(property("blocked", ""))) +
                            tile(4, "", properties(property("kind", "Ice")));
  const std::string hero =
      fmt::format("<object name='mainPlayer' x='{}' y='{}'/>", side * 5.5, side);
  return Sketch{6, 1, side, tiles, objects(hero), marks}
      .layer("Floor", "1,2,3,4,0,0")
      .layer("Don't Touch", "0,0,0,0,9,0");
}

TEST_CASE("marks.toml picks things out by layer, number, class, property or value") {
  const auto [marks, row] = GENERATE(table<std::string, std::string>({
      {R"(solid = ["layer floor"])", "####..\n"},
      {R"(solid = ["tiles 1-2, 9"])", "##..#.\n"},
      {R"(Solid = "class rock")", ".#....\n"},
      {R"(one_way = ["property blocked", "Value ICE"])", "..--..\n"},
      {"solid = ['layer Floor']\nhazard = [\"layer Don't Touch\", 'tile 2']", "#^##^.\n"},
      {"solid = ['tiles 1-9']\nempty = ['class Rock', \"layer Don't Touch\"]", "#.##..\n"},
      {"\xEF\xBB\xBFversion = 1\r\nsolid = 'tiles 1'\r\nstart = 'mainplayer'\r\n", "#....1\n"},
      {"solid = 'tiles 1'\nstart = [20, 8]", "#.1...\n"},
  }));
  CHECK(unnamed(marks).plain() == row);
}

TEST_CASE("tile takes each map tile as that many pixels, and objects with them") {
  CHECK_THROWS_WITH(unnamed("", 70).plain(), Contains("70 by 70") && Contains("tile = 16"));
  const Sketch sketch = unnamed("solid = 'class Rock'\nstart = 'mainPlayer'\ntile = 16", 70);
  CHECK(sketch.plain() == "..##........\n..##.......1\n");
  CHECK(sketch.starts() == "88 16");
}

TEST_CASE("with tile, a layer that is off the grid is moved to it") {
  Sketch sketch{2, 1, 8, tile(1, "solid"), "", "tile = 8"};
  CHECK(sketch.layer("l", "1,0", "", "offsetx='5'").plain() == ".#\n");
  CHECK_THAT(notes_of(sketch.level()), Contains("offset of 5 0 px"));
}

TEST_CASE("a rule that matches nothing gets a note") {
  CHECK_THAT(notes_of(unnamed("solid = ['tiles 1',\n'layer Flor', 'tiles 2']").level()),
             Contains("marks.toml:2: 'layer Flor' matches nothing") && !Contains("'tiles"));
}

TEST_CASE("a rule that matches no map of its folder is an error") {
  const Scratch folder;
  const auto with_layer = [](std::string_view name) {
    return Sketch{.tiles = tile(1, "solid")}.layer(name, "1").text();
  };
  const auto path = folder.write("a.tmx", with_layer("Floor"));
  folder.write("marks.toml", "solid = 'layer Floor'\nhazard = 'layer Pits'");
  folder.write("package.json", "{}");
  folder.write("below/c.tmx", with_layer("Pits"));
  const auto refusal = Contains("marks.toml:2: 'layer Pits' matches no map in this folder");
  CHECK_THROWS_WITH(maps::load_map(path), refusal);

  const auto [name, text] = GENERATE_COPY(table<std::string, std::string>(
      {{"b.tmx", with_layer("Pits")},
       {"b.ldtk",
        R"({"levels": [{"identifier": "Empty"}, {"identifier": "B", "pxWid": 8, "pxHei": 8,
           "layerInstances": [{"__identifier": "Pits", "__gridSize": 8}]}]})"}}));
  const auto other = folder.write(name, text);
  CHECK(plain_text(maps::load_map(path)) == "#\n");
  std::filesystem::remove(other);
  CHECK_THROWS_WITH(maps::load_map(path), refusal);
}

TEST_CASE("a bad marks.toml names the line and the cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"\nsoild = []", "marks.toml:2: unknown key 'soild'; did you mean"},
      {"solid = [\n'Floor']", "marks.toml:2: 'Floor' must be layer, class"},
      {"solid = [1, 2]", "marks.toml:1: solid takes text in quotes"},
      {"solid = ['tiles 9-1']", "marks.toml:1: '9-1' is no tile's number"},
      {"start = [24]", "marks.toml:1: start must be a name in quotes, or two numbers"},
      {"start = [1e9, 0]", "marks.toml:1: the start at"},
      {"tile = 12", "marks.toml:1: tile must be a multiple of 8"},
      {"version = 2", "marks.toml:1: this marks file is version 2"},
      {"solid = layer Floor", "marks.toml:1:"},
  }));
  CHECK_THROWS_WITH(maps::parse_marks(text, "marks.toml"), StartsWith(message));
}

}  // namespace
}  // namespace framelock::testing
