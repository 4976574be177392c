// The maps in tiled/ are one level, exported by Tiled in each of its encodings.

#include "tests/support/scratch.h"
#include "tests/tools/maps/sketch.h"
#include "third_party/catch2.h"
#include "tools/base/file.h"
#include "tools/formats/owned_pack.h"
#include "tools/formats/tuning_file.h"

namespace framelock::testing {
namespace {

using Catch::Contains;

constexpr const char* drawn = "......\n.1-=.G\n##^###\n";

std::string fixture(const std::filesystem::path& name) {
  return read_file("tests/tools/maps/tiled" / name, 1 << 20);
}

formats::LevelFile level_in(const std::string& map, const char* name,
                            const maps::FileSource& others = fixture) {
  const auto files = [&](const std::filesystem::path& path) {
    return path == name ? map : others(path);
  };
  return maps::convert(maps::read_map(name, files), {}).level;
}

std::string printed(const std::string& map, const char* name = "a.tmx",
                    const maps::FileSource& others = fixture) {
  return plain_text(level_in(map, name, others));
}

std::string map_of(const std::string& attributes, const std::string& layers) {
  return "<map " + attributes + "><tileset firstgid='1' source='marks.tsx'/>" + layers + "</map>";
}

const std::string start = "<objectgroup><object name='PLAYER' x='4' y='8'/></objectgroup>";
const std::string infinite = "infinite='1' width='2' height='2' tilewidth='8' tileheight='8'";

TEST_CASE("every encoding, in XML and JSON, gives the same level") {
  const char* name = GENERATE("csv.tmx", "xml.tmx", "base64.tmx", "zlib.tmx", "gzip.tmx",
                              "zstd.tmx", "embedded.tmx", "csv.tmj", "base64.tmj", "zlib.tmj",
                              "gzip.tmj", "zstd.tmj", "embedded.json");
  CAPTURE(name);
  CHECK(printed(fixture(name), name) == drawn);
  CHECK(printed("\xEF\xBB\xBF" + replaced(fixture(name), "\n", "\r\n"), name) == drawn);
}

TEST_CASE("an XML map may use a JSON tileset") {
  CHECK(printed(replaced(fixture("csv.tmx"), "marks.tsx", "marks.tsj")) == drawn);
}

TEST_CASE("a mark may be a type or a class, by any of its names") {
  const auto [from, to] =
      GENERATE(table<std::string, std::string>({{"\" type=\"Kill", "\" class=\"Kill"},
                                                {"Kill", "HAZARD"},
                                                {"WIN", "goal"},
                                                {"Collision", "solid"},
                                                {"One-Way", "one_way"},
                                                {"name=\"PLAYER\"", "class=\"Player Start\""},
                                                {"name=\"PLAYER\"", "type=\"player start\""}}));
  CHECK(printed(replaced(fixture("embedded.tmx"), from, to)) == drawn);
  CHECK(printed(replaced(fixture("embedded.json"), "\"type\":\"Kill", "\"class\":\"Kill"),
                "a.json") == drawn);
}

TEST_CASE("a tile belongs to the tileset with the greatest first id not above it") {
  CHECK(printed(map_of("width='3' height='1' tilewidth='8' tileheight='8'",
                       "<tileset firstgid='3'><tile id='0' type='goal'/></tileset>"
                       "<layer width='3' height='1'><data encoding='csv'>0,2,3</data></layer>" +
                           start)) == "1-G\n");
}

TEST_CASE("large tiles are subdivided") {
  CHECK(printed(map_of("width='2' height='1' tilewidth='16' tileheight='24'",
                       "<layer width='2' height='1'><data encoding='csv'>0,1</data></layer>" +
                           start)) == "1.##\n..##\n..##\n");
}

TEST_CASE("an infinite map may have a chunk above the origin, or none") {
  CHECK(printed(map_of(infinite, "<layer><data encoding='csv'/></layer>" + start)) == "1.\n..\n");
  const std::string level = printed(map_of(infinite,
                                           "<layer><data encoding='csv'><chunk x='-1' y='-16' "
                                           "width='2' height='1'>1,3</chunk></data></layer>" +
                                               start));
  CHECK(level == "#^.\n" + replaced(std::string(15, '\n'), "\n", "...\n") + ".1.\n...\n");
}

TEST_CASE("groups pass their offsets down") {
  CHECK(printed(map_of("width='3' height='2' tilewidth='8' tileheight='8'",
                       "<group offsetx='8'>" + start +
                           "<group offsety='8'><layer width='1' height='1' offsetx='8'>"
                           "<data encoding='csv'>1</data></layer></group></group>")) ==
        ".1.\n..#\n");
}

TEST_CASE("an object takes what it lacks from its template, and then from that one's tile") {
  const auto others = [](const std::filesystem::path& path) -> std::string {
    if (path == "kit/saw.tx") {
      return "<template><tileset firstgid='5' source='../marks.tsx'/>"
             "<object gid='7' width='16' height='8'/></template>";
    }
    if (path == "kit/door.tj") {
      return R"({"tileset": {"firstgid": 1, "source": "doors.tsj"}, "object": {"gid": 2}})";
    }
    if (path == "kit/doors.tsj") return R"({"tiles": [{"id": 1, "type": "goal"}]})";
    return fixture(path);
  };
  CHECK(printed(map_of("width='5' height='1' tilewidth='8' tileheight='8'",
                       "<objectgroup><object template='kit/saw.tx' y='8'/>"
                       "<object template='kit/saw.tx' x='24' y='8' width='8' type='pen'/>"
                       "<object template='kit/door.tj' x='32' y='8'/></objectgroup>"),
                "a.tmx", others) == "^^.=G\n");
}

TEST_CASE("JSON from before Tiled 1.2 is read") {
  CHECK(printed(R"({"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "tiles": {"1": {"type": "goal"}},
                  "tileproperties": {"2": {"kill": "true"}}}],
    "layers": [{"width": 3, "height": 1, "data": [1, 2, 3], "properties": {"solid": true}}]})",
                "a.json") == "#G^\n");
}

TEST_CASE("a map that cannot be played names the cause") {
  const auto [name, from, to,
              message] = GENERATE(table<const char*, std::string, std::string, std::string>({
      {"csv.tmx", "orthogonal", "isometric", "csv.tmx:2: the map is 'isometric'"},
      {"csv.tmj", "orthogonal", "hexagonal", "the map is 'hexagonal'"},
      {"csv.tmx", "marks.tsx", "gone.tsx", "csv.tmx:3: tileset tests/tools/maps/tiled/gone.tsx"},
      {"csv.tmx", "PLAYER", "tree", "the map has no start"},
      {"csv.tmx", "tilewidth=\"8\"", "tilewidth=\"12\"", "multiple of 8"},
      {"csv.tmx", "0,6,", "6,", "csv.tmx:4: layer 'World': it has 17 tiles"},
      {"csv.tmx", "name=\"World\"", "offsetx=\"3\"", "offset of 3 px"},
      {"csv.tmx", "</layer>", "", "broken XML"},
      {"csv.tmx", "firstgid=\"1\"", "firstgid=\"2\"", "tile 1 is in no tileset"},
      {"csv.tmj", "\"layers\":[", "\"layers\":[,", "broken JSON"},
      {"csv.tmj", "\"width\":6", "\"width\":\"six\"", "not as Tiled"},
      {"zlib.tmx", "height=\"3\"", "height=\"2\"", "is not 6 by 2 tiles"},
      {"zstd.tmx", "height=\"3\"", "height=\"4\"", "is not 6 by 4 tiles"},
      {"zstd.tmx", "\"zstd\"", "\"lzma\"", "unknown compression"},
      {"gzip.tmx", "width=\"6\"", "width=\"4097\"", "the limits are"},
      {"gzip.tmx", "\"World\" width=\"6\"", "\"World\" width=\"2000000000\"", "the limits are"},
  }));
  CHECK_THROWS_WITH(formats::OwnedPack(level_in(replaced(fixture(name), from, to), name),
                                       formats::load_tuning("modern")),
                    Contains(message));
}

TEST_CASE("a map whose tiles carry no marks is not taken for an empty one") {
  CHECK_THROWS_WITH(printed(fixture("csv.tmx"), "a.tmx", [](const auto&) { return "<tileset/>"; }),
                    Contains("no tile of the map is marked"));
}

}  // namespace
}  // namespace framelock::testing
