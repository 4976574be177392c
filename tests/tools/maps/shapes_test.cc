#include "tests/tools/maps/sketch.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using Corners = std::vector<formats::LevelObject::Corner>;

// Of tile 1.
constexpr const char* mirrored = "2147483649";
constexpr const char* upside_down = "1073741825";

Sketch with_objects(const std::string& inner) { return {4, 3, 8, "", objects(inner)}; }

TEST_CASE("a box goes to the nearest grid lines, and never vanishes") {
  CHECK(with_objects("<object type='solid' x='5' y='15' width='21' height='30'/>").plain() ==
        "....\n....\n.##.\n");
  CHECK(with_objects("<object type='kill' x='9' y='13' width='2' height='2'/>").plain() ==
        "....\n.^..\n....\n");
  CHECK(with_objects("<object type='platform' y='8' width='16' height='16'/>").plain() ==
        "....\n--..\n....\n");
  CHECK(with_objects("<object type='goal' x='28' y='16'/>").plain() == "....\n...G\n....\n");
}

TEST_CASE("a turned object lies where Tiled draws it") {
  CHECK(with_objects("<object type='solid' x='16' width='24' height='8' rotation='90'/>").plain() ==
        ".#..\n.#..\n.#..\n");
  CHECK(with_objects(
            "<object name='Player' gid='1' x='8' y='8' width='8' height='16' rotation='90'/>")
            .starts() == "16 16");
}

TEST_CASE("an object's unreadable number draws one warning that names it") {
  const auto [object, cause] = GENERATE(table<std::string, std::string>({
      {"<object rotation='22,5'/>", "rotation must be a number, not '22,5'"},
      {"<object gid='1x'/>", "'1x' is not a tile id"},
      {"<object gid='4294967297'/>", "'4294967297' is not a tile id"},
      {"<object><polygon points='0,0 8,o 8,8'/></object>", "'8,o' is not a point"},
      {"<object><polygon points='0,0 8,5,0 8,8'/></object>", "'8,5,0' is not a point"},
      {"<object><polyline points='0,0 8'/></object>", "'8' is not a point"},
  }));
  const std::vector expected{"in/a.tmx:1: an object may be out of place: " + cause};
  CHECK(with_objects(object + object).map().warnings == expected);
  CHECK(Sketch{.tiles = tile(1, "slope", objects(object))}.map().warnings == expected);
}

TEST_CASE("an object's numbers are read alike from JSON") {
  const auto map_with = [](const std::string& members) {
    return maps::read_map("a.tmj", [&](const auto&) {
      return R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
                 {"type": "objectgroup", "objects": [{)" +
             members + "}]}]}";
    });
  };
  const auto flipped = map_with(R"("gid": -2147483647, "rotation": 22.5)");
  CHECK(flipped.warnings.empty());
  CHECK(flipped.layers.at(0).objects.at(0).tile.id() == 1);
  CHECK(map_with(R"("rotation": "left")").warnings ==
        std::vector<std::string>{
            "a.tmj:1: an object may be out of place: rotation must be a number, not 'left'"});
  CHECK(map_with(R"("gid": 1.5)").warnings ==
        std::vector<std::string>{"a.tmj:1: an object may be out of place: '1.5' is not a tile id"});
}

TEST_CASE("a tile object hangs from the corner that its tileset names") {
  const auto [alignment, feet] = GENERATE(table<std::string, std::string>({
      {"unspecified", "20 16"},
      {"topleft", "20 24"},
      {"top", "16 24"},
      {"topright", "12 24"},
      {"left", "20 20"},
      {"center", "16 20"},
      {"right", "12 20"},
      {"bottom", "16 16"},
      {"bottomright", "12 16"},
  }));
  Sketch sketch = with_objects("<object name='Player' gid='1' x='16' y='16'/>");
  sketch.tileset_attributes = "objectalignment='" + alignment + "'";
  CHECK(sketch.starts() == feet);
}

TEST_CASE("polygons and lines are ground, and their slopes are slopes to the platformer") {
  const Sketch hill = with_objects(
      "<object type='solid' y='24'><polygon points='0,0 16,-16 32,-8 32,0'/></object>");
  CHECK(hill.plain() == "....\n.##.\n####\n");
  CHECK(hill.rich() == "....\n./])\n/###\n");
  CHECK(with_objects("<object type='one-way' x='8' y='8'><polyline points='0,0 24,0'/></object>")
            .plain() == "....\n.---\n....\n");
}

TEST_CASE("a slope takes its direction from its shape and its flips") {
  const auto rich = [](int side, const std::string& inner, const std::string& cell) {
    return Sketch{2, 1, side, tile(1, "slope", inner) + tile(2, "pen")}
        .layer("l", cell + ",2")
        .rich();
  };
  CHECK(rich(8, "", "1") == "/=\n");
  CHECK(rich(8, "", mirrored) == "\\=\n");
  CHECK(rich(16, "", "1") == "./==\n/#==\n");
  CHECK(rich(16, "", mirrored) == "\\.==\n#\\==\n");
  CHECK(rich(16, "", upside_down) == "##==\n.#==\n");
  CHECK(rich(16, outlined("0,0 16,16 0,16"), "1") == "\\.==\n#\\==\n");
  CHECK(rich(16, outlined("0,0 16,16 0,16"), mirrored) == "./==\n/#==\n");
  CHECK(rich(16, outlined("0,16 16,8 16,16"), "1") == "..==\n([==\n");
  CHECK(rich(16, outlined("0,8 16,0 16,16 0,16"), mirrored) == "])==\n##==\n");
  CHECK(rich(16, properties(property("LeftTop", "8") + property("RightTop", "0")), "1") ==
        "..==\n])==\n");
}

TEST_CASE("a slope with no shape and no flip leans on the solid beside it") {
  CHECK(Sketch{3, 1, 8, tile(1, "slope") + tile(2, "solid")}.layer("l", "1,2,1").rich() ==
        "/#\\\n");
}

TEST_CASE("to the first three models a slope is what else it is, and the rest are empty") {
  const std::string tiles = tile(1, "slope") + tile(2, "slope", properties(property("solid"))) +
                            tile(3, "ladder") + tile(4, "spring") + tile(5, "coin") +
                            tile(6, "checkpoint") + tile(7, "enemy") +
                            tile(8, "solid", properties(property("holds", "coin")));
  const Sketch sketch = Sketch{8, 1, 8, tiles}.layer("l", "1,2,3,4,5,6,7,8");
  CHECK(sketch.plain() == ".#.....#\n");
  CHECK(sketch.rich() == "//HSoCe#\n");
}

TEST_CASE("an enemy that is lethal is no hazard tile") {
  const Sketch sketch = with_objects("<object type='Enemy' width='8' height='8'>" +
                                     properties(property("lethal")) + "</object>");
  CHECK(sketch.plain() == "....\n....\n....\n");
  CHECK(sketch.rich() == "e...\n....\n....\n");
}

TEST_CASE("a moving platform is a path, or a box that links to one or holds its beginning") {
  const std::string box = "<object type='MovingPlatform' x='8' y='8' width='16' height='8'>";
  const std::string link = properties("<property name='path' type='object' value='7'/>");
  const std::string line = "x='8' y='8'><polyline points='0,0 16,0'/></object>";
  const auto platform = [](const std::string& inner) {
    const auto found = with_objects(inner).level().objects.at(0);
    CHECK(found.kind == "moving platform");
    CHECK(found.top_left == formats::LevelObject::Corner{8, 8});
    return std::pair(found.width, found.path);
  };
  const Corners across{{8, 8}, {24, 8}};
  CHECK(platform("<object type='moving platform' " + line) == std::pair(24.0, across));
  CHECK(platform("<object " + line + box + "</object>") == std::pair(16.0, across));
  CHECK(platform(box + link + "</object><object id='7' x='24' y='8'/>") == std::pair(16.0, across));
  CHECK(platform(box + link + "</object><object id='7'><polygon points='0,0 8,0 0,8'/></object>")
            .second == Corners{{0, 0}, {8, 0}, {0, 8}, {0, 0}});
}

TEST_CASE("a capsule is a box with round ends") {
  // Its ends have a radius of 20 px, which leaves 8% of a corner tile and 77% of the next.
  const std::string drawn = ".#######.\n#########\n#########\n#########\n.#######.\n";
  const std::string capsule = "<object type='solid' width='72' height='40'><capsule/></object>";
  CHECK(Sketch{9, 5, 8, "", objects(capsule)}.plain() == drawn);
  const auto json = maps::read_map("a.tmj", [](const auto&) {
    return R"({"width": 9, "height": 5, "tilewidth": 8, "tileheight": 8, "layers": [{"objects": [
      {"type": "solid", "x": 72, "width": 40, "height": 72, "rotation": 90, "capsule": true}]}]})";
  });
  CHECK(plain_text(maps::convert(json, {}).level) == drawn);
}

TEST_CASE("a start is where its tileset's drawing offset puts its picture") {
  const std::string tiles = "<tileoffset x='-4' y='2'/>" + tile(1, "player") + tile(2, "solid");
  const auto start_of = [&](const std::string& attributes) {
    return Sketch{8, 8, 8, tiles, objects("<object x='32' y='32' " + attributes + "/>")}.starts();
  };
  CHECK(start_of("gid='1'") == "32 34");
  CHECK(start_of("gid='2147483649'") == "32 34");
  CHECK(start_of("gid='1' width='16' height='24'") == "32 38");
  CHECK(start_of("gid='1' rotation='90'") == "34 36");
  CHECK(Sketch{2, 1, 8, tiles}.layer("l", "2,1").starts() == "8 10");
}

TEST_CASE("a layer's tint is multiplied by its group's, and its alpha fades it") {
  const auto xml =
      Sketch{1, 1, 8, "<image source='t.png' width='8'/>" + tile(1, "solid"),
             "<group tintcolor='#33ff80ff'>" +
                 Sketch().layer("l", "1", "", "tintcolor='#408000'").layers + "</group>"}
          .map();
  const auto json = maps::read_map("a.tmj", [](const auto&) {
    return R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
      "tilesets": [{"firstgid": 1, "image": "t.png", "columns": 1}],
      "layers": [{"tintcolor": "#33ff80ff", "layers": [
        {"name": "ground", "tintcolor": "#408000", "width": 1, "height": 1, "data": [1]}]}]})";
  });
  for (const auto* map : {&xml, &json}) {
    const auto layer = maps::scenery_of(*map, {}).layers.at(0);
    CHECK(layer.tint == std::array<std::uint8_t, 3>{0x40, 0x40, 0});
    CHECK(layer.opacity == Approx(0.2));
  }
}

TEST_CASE("the scenery is the visible layers, each tile with its place in its image") {
  Sketch sketch{2, 1, 16,
                "<image source='art/t.png' trans='ff00ff' width='56'/>" + tile(1, "solid")};
  sketch.tileset_attributes = "margin='1' spacing='2'";
  sketch.layer("hidden", "1,1", "", "visible='0'")
      .layer("far", "0,5", "", "offsety='3' opacity='0.5'");
  const auto scenery = maps::scenery_of(sketch.layer("near", "2147483649,0").map(), {});
  using Rectangle = maps::Scenery::Rectangle;
  CHECK(scenery.background == 0x102030U);
  REQUIRE(scenery.sheets.size() == 1);
  CHECK(scenery.sheets[0].image == "in/art/t.png");
  CHECK(scenery.sheets[0].transparent == 0xFF00FFU);
  REQUIRE(scenery.layers.size() == 2);
  CHECK(scenery.layers[0].opacity == 0.5);
  CHECK(scenery.layers[0].pieces.at(0).source == Rectangle{19, 19, 16, 16});
  CHECK(scenery.layers[0].pieces.at(0).place == Rectangle{16, 3, 16, 16});
  CHECK(scenery.layers[1].pieces.at(0).flip_x);
}

TEST_CASE("the scenery has the tile objects that are terrain, turned as Tiled turns them") {
  const std::string tiles =
      "<image source='t.png' width='64'/>" + tile(1, "solid") + tile(2, "hazard") + tile(3, "coin");
  const std::string things = objects(
      "<object gid='2' x='16' y='0' width='8' height='8' rotation='90'/>"
      "<object gid='2147483650' x='8' y='8' width='8' height='8'/>"
      "<object gid='3' x='24' y='8' width='8' height='8'/>"
      "<object gid='4' x='32' y='8' width='8' height='8'/>");
  const auto scenery =
      maps::scenery_of(Sketch{5, 1, 8, tiles, things}.layer("l", "3,0,0,0,0").map(), {});
  using Rectangle = maps::Scenery::Rectangle;
  REQUIRE(scenery.layers.size() == 1);
  const auto& pieces = scenery.layers[0].pieces;
  REQUIRE(pieces.size() == 2);
  const auto flips = [](auto& piece) {
    return std::tuple(piece.flip_diagonal, piece.flip_x, piece.flip_y);
  };
  CHECK(pieces[0].place == Rectangle{16, 0, 8, 8});
  CHECK(flips(pieces[0]) == std::tuple(true, true, false));
  CHECK(pieces[1].place == Rectangle{8, 0, 8, 8});
  CHECK(flips(pieces[1]) == std::tuple(false, true, false));
}

}  // namespace
}  // namespace framelock::testing
