#include "tests/tools/maps/sketch.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using Catch::Contains;

TEST_CASE("every name marks as a class, a true property or a value, on a tile, layer or object") {
  const auto [name, symbol] = GENERATE(table<std::string, std::string>({
      {"solid", "#"},
      {"Collision", "#"},
      {"collides", "#"},
      {"WALL", "#"},
      {"is_solid", "#"},
      {"One Way", "-"},
      {"jump-thru", "-"},
      {"isOneWay", "-"},
      {"hazard", "^"},
      {"kill", "^"},
      {"isSpike", "^"},
      {"lethal", "^"},
      {"goal", "G"},
      {"win", "G"},
      {"Exit", "G"},
      {"pen", "="},
  }));
  const std::string box = "x='0' y='0' width='8' height='8'";
  CAPTURE(name);
  for (const std::string& inner :
       {properties(property(name)), properties(property("kind", name)), std::string()}) {
    const std::string type = inner.empty() ? name : "";
    CHECK(Sketch{.tiles = tile(1, type, inner)}.layer("l", "1").plain() == symbol + "\n");
    CHECK(Sketch{}.layer("l", "1", inner, "class='" + type + "'").plain() == symbol + "\n");
    const std::string object = fmt::format("<object type='{}' {}>{}</object>", type, box, inner);
    CHECK(Sketch{.layers = objects(object)}.plain() == symbol + "\n");
  }
}

TEST_CASE("platform marks as a class or a value, but not as a true property") {
  const std::string tiles = tile(1, "Platform") +
                            tile(2, "", properties(property("a", "platform"))) +
                            tile(3, "", properties(property("platform")));
  CHECK(Sketch{3, 1, 8, tiles}.layer("l", "1,2,3").plain() == "--.\n");
}

TEST_CASE("what only looks like a mark is none") {
  const std::string tiles = tile(1, "solid") + tile(2, "wallpaper") + tile(3, "spikes") +
                            tile(4, "", properties(property("kill", "false")));
  const std::string things = objects(
      "<object name='goal' x='32' width='8' height='8'/>"
      "<object x='40' width='8' height='8'><properties>"
      "<property name='exit' type='object' value='1'/></properties></object>");
  CHECK(Sketch{6, 1, 8, tiles, things}.layer("l", "1,2,3,4,0,0").plain() == "#.....\n");
}

TEST_CASE("a synonym counts only where the map has no proper name for that mark") {
  const Sketch sketch{3, 1, 8, tile(1, "solid") + tile(2, "wall") + tile(3, "spike")};
  CHECK(Sketch(sketch).layer("l", "1,2,3").plain() == "#.^\n");
  CHECK_THAT(notes_of(Sketch(sketch).layer("l", "1,2,3").level()),
             Contains("class 'wall' is not taken for solid"));
  CHECK(Sketch(sketch).layer("l", "0,2,3").plain() == ".#^\n");
  CHECK(Sketch{2, 1, 8, sketch.tiles + tile(4, "hazard")}.layer("l", "1,3").plain() == "#.\n");
}

TEST_CASE("a tile that collides and is deadly is a hazard, and otherwise the order stands") {
  const auto both = [](const char* first, const char* second) {
    const std::string inner = properties(property(first) + property(second));
    return Sketch{.tiles = tile(1, "", inner)}.layer("l", "1").plain();
  };
  CHECK(both("collides", "isSpike") == "^\n");
  CHECK(both("solid", "kill") == "#\n");
  CHECK(both("collides", "goal") == "#\n");
  CHECK(both("goal", "lethal") == "^\n");
  const std::string tiles = tile(1, "collides") + tile(2, "spike");
  CHECK(Sketch{.tiles = tiles}.layer("a", "1").layer("b", "2").plain() == "#\n");
  CHECK(Sketch{.tiles = tiles}.layer("a", "1", properties(property("kill"))).plain() == "^\n");
}

TEST_CASE("a tile's own mark beats its layer's, and a layer's its group's") {
  const std::string tiles = tile(2, "one-way") + tile(3, "ladder") +
                            tile(4, "", properties(property("collides", "false")));
  Sketch sketch{5, 1, 8, tiles, "<group class='solid'>"};
  sketch.layer("a", "1,2,3,4,0").layer("b", "0,0,0,0,1", "", "class='goal'").layers += "</group>";
  CHECK(sketch.plain() == "#-..G\n");
  CHECK(sketch.rich() == "#-H.G\n");
}

TEST_CASE("the ground is guessed by a layer's name, then by shapes, where nothing is solid") {
  const Sketch sketch{3, 1, 8, tile(2, "", outlined("0,0 8,0 8,8 0,8")) + tile(3, "solid")};
  const char* name = GENERATE("Collision", "collisions", "SOLID", "Ground", "platforms", "Walls");
  CHECK(Sketch(sketch).layer(name, "1,0,0").layer("b", "0,2,0").plain() == "#..\n");
  CHECK(Sketch(sketch).layer("a", "1,0,0").layer("b", "0,2,0").plain() == ".#.\n");
  CHECK(Sketch(sketch).layer(name, "1,0,0").layer("b", "0,2,3").plain() == "..#\n");
}

TEST_CASE("only the surest names give starts") {
  const auto starts = [](const std::string& inner) {
    return Sketch{9, 9, 8, "", objects(inner)}.starts();
  };
  const std::string name = GENERATE("spawn", "Spawn Point", "player_spawn", "START");
  const std::string loose = "<object name='" + name + "' x='4' y='8'/>";
  const std::string chaser =
      "<object x='9' y='9'>" + properties(property("to", "player")) + "</object>";
  CHECK(starts(loose + chaser) == "4 8");
  CHECK(starts(chaser) == "9 9");
  CHECK(starts(loose + "<object type='Player' x='20' y='16'/>") == "20 16");
  CHECK(starts(loose + loose + loose + loose + loose) == "4 8 | 4 8 | 4 8 | 4 8");
  CHECK(starts("<object type='Player' name='Player 2' x='1' y='1'/><object name='Player'/>") ==
        "0 0 | 1 1");
  CHECK_THROWS_WITH(starts("<object name='Player 1'/><object name='player1'/>"),
                    Contains("two starts for player 1"));
}

TEST_CASE("a tile of the class Player is a start only where no object is named as one") {
  const auto starts = [](const std::string& more) {
    return Sketch{9, 9, 8, tile(1, "Player"), objects("<object gid='1' y='8'/>" + more)}.starts();
  };
  CHECK(starts("") == "4 8");
  CHECK(starts("<object name='Player' x='20' y='16'/>") == "20 16");
}

TEST_CASE("a map with nothing to stand on says so, and what it could be") {
  const auto level = Sketch{2, 1, 8, tile(1, "hazard")}.layer("Floor", "1,2").level();
  REQUIRE(level.warnings.size() == 1);
  CHECK_THAT(level.warnings[0],
             Contains("nothing to stand on") && Contains("layer 'Floor' (1 tile)"));
}

TEST_CASE("a start over tiles that were ignored draws a warning, though something else is solid") {
  const auto warnings = [](const char* solids) {
    Sketch sketch{4, 2, 8, "", objects("<object name='Player' x='4' y='8'/>")};
    return sketch.layer("Terrain", "0,0,0,0,1,1,1,1").layer("Platforms", solids).level().warnings;
  };
  CHECK_THAT(warnings("0,0,0,1,0,0,0,0").at(0),
             Contains("under the start") && Contains("'Terrain'"));
  CHECK(warnings("0,0,0,0,1,0,0,0").empty());
}

TEST_CASE("the notes say what was taken for what, and what was ignored") {
  Sketch sketch{3, 1, 8, tile(2, "Water"), objects("<object type='Sign'/><object name='Spawn'/>")};
  sketch.layer("land", "1,1,0", properties(property("Solid"))).layer("sea", "0,0,2");
  CHECK(notes_of(sketch.level()) ==
        "start 1: name 'Spawn'\n"
        "solid: property 'Solid' of layer 'land' (2 tiles)\n"
        "ignored: layer 'things' (1 object), layer 'sea' (1 tile)\n"
        "among the ignored: class 'Sign' (1 object), class 'Water' (1 tile)\n");
}

}  // namespace
}  // namespace framelock::testing
