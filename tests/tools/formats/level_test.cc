#include "tools/formats/level.h"

#include <sstream>

#include "tests/support/scene.h"
#include "tests/support/scratch.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using Catch::Contains;
using Catch::StartsWith;

formats::LevelFile level_from(const std::string& text) {
  std::istringstream stream(text);
  return formats::parse_level(stream, "a.level");
}

std::string reprinted(const std::string& text) { return formats::format_level(level_from(text)); }

TEST_CASE("a level as people save it is the clean level") {
  const std::string clean = "......\n.1.-.G\n##^==#\n";
  const std::string saved = GENERATE_COPY(
      replaced(clean, "\n", "\r\n"), "\xEF\xBB\xBF" + clean, replaced(clean, "G", "g"),
      replaced(clean, ".", " "), replaced(clean, "\n", " \t \n"),
      replaced(clean, "\n", " ; note\n"), replaced(clean, "......", ".."),
      clean.substr(0, clean.size() - 1), "; framelock level 1\n\n" + clean + "\n  \n",
      replaced(clean, "G\n", "G\n  ; floor\n"));
  CHECK(reprinted(saved) == clean);
}

TEST_CASE("a blank line inside a level is an empty row") {
  CHECK(reprinted("1\n\n##") == "1.\n..\n##\n");
}

TEST_CASE("a bad level names the line and the cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"..\n.x\n", "a.level:2: column 2 holds 'x'"},
      {"..\n\t#\n", "a.level:2: the tab in column 1"},
      {"1.\n.1\n", "a.level:2: start 1 is already on line 1"},
      {"#\nplatform 3\n", "a.level:2: a platform needs 'at' in place of the end of the line"},
      {"#\nplatform 0 at 1 1\n", "a.level:2: a platform needs a width in place of '0'"},
      {"#\nplatform 3 at 1,1 to 2,2\n", "a.level:2: a platform needs a column in place of '1,1'"},
      {"#\nplatform 3 at 1 1 2 2\n", "a.level:2: a platform needs 'to' in place of '2'"},
      {"; only this\n", "a.level:1: the level has no tiles"},
      {"; framelock level 2\n1\n", "a.level:1: this level is version 2"},
      {std::string("\xFF\xFE#\0", 4), "a.level:1: this is UTF-16"},
      {"1\r#\r", "a.level:1: lines end in CR alone"},
      {"\x1b[2J", "a.level:1: column 1 holds '\\x1b'"},
  }));
  CHECK_THROWS_WITH(reprinted(text), StartsWith(message));
}

TEST_CASE("the platformer's tiles, objects and platforms are read and written back") {
  const std::string text = "1oCeHS\n/([])\\\nplatform 2.5 at 1 0 to 4 -1.5\n";
  const formats::LevelFile level = level_from(text);
  CHECK(level.cells == std::vector<std::uint8_t>(12));
  CHECK(level.rich_cells ==
        std::vector<std::uint8_t>{0, 0, 0, 0, 32, 64, 128, 130, 131, 132, 133, 129});
  REQUIRE(level.objects.size() == 4);
  CHECK(level.objects[0].kind == "moving platform");
  CHECK(level.objects[0].width == 20);
  CHECK(level.objects[0].path == std::vector<formats::LevelObject::Corner>{{8, 0}, {32, -12}});
  CHECK(level.objects[2].kind == "checkpoint");
  CHECK(level.objects[2].top_left == formats::LevelObject::Corner{16, 0});
  CHECK(reprinted(text) == text);
  CHECK(reprinted(" Platform\t2.5 AT 1 0  To 4 -1.5 ; lift\r\n\r\n1oCeHS\r\n/([])\\") == text);
}

TEST_CASE("the first three models refuse the platformer's tiles by name") {
  const auto [text, where] = GENERATE(table<std::string, std::string>({
      {"...\n1.H\n#o#\n", "scene.level:2: column 3 holds 'H'"},
      {"..e\n1..\n###\nplatform 1 at 0 0\n", "scene.level:1: column 3 holds 'e'"},
      {"...\n1..\n###\nplatform 1 at 0 0\n", "scene.level:4: column 1 holds 'platform'"},
  }));
  CHECK_THROWS_WITH(game_of(text, "friction"), StartsWith(where) && Contains("tuning platformer"));
}

TEST_CASE("only an LDtk project's name is parted at a #") {
  const formats::LevelPath parts("a#b/World.LDtk#Cave_2");
  CHECK(parts.file == "a#b/World.LDtk");
  CHECK(parts.part == "#Cave_2");
  CHECK(formats::LevelPath("take#2.level").file == "take#2.level");
}

TEST_CASE("a level may reach its limits but not pass them") {
  const auto level = [](std::size_t width, std::size_t height) {
    return std::string(width, '#') + replaced(std::string(height - 1, '#'), "#", "\n#");
  };
  CHECK_NOTHROW(reprinted(level(4096, 2)));
  CHECK_NOTHROW(reprinted(level(2, 4096)));
  CHECK_NOTHROW(reprinted(level(1000, 1000)));
  CHECK_THROWS_WITH(reprinted(level(4097, 2)), Contains(":1:") && Contains("4096"));
  CHECK_THROWS_WITH(reprinted(level(2, 4097)), Contains(":4097:") && Contains("4096"));
  CHECK_THROWS_WITH(reprinted(level(1000, 1001)), Contains(":1001:") && Contains("1000000"));
}

TEST_CASE("a start is its tile's bottom centre, and a missing one falls back on the first") {
  Scene scene(game_of("......\n.1..3.\n######\n", "friction"), 3);
  CHECK(std::array{scene.x(0), scene.x(1), scene.x(2), scene.y(0)} ==
        std::array{12.0, 12.0, 36.0, 16.0});
}

TEST_CASE("a body wider than a tile is nudged off the wall beside its start") {
  CHECK(Scene(game_of("#...\n#1..\n####\n", "momentum")).x() == 13);
  CHECK(Scene(game_of("....\n...1\n####\n", "momentum")).x() == 27);
}

TEST_CASE("a start with no room says why") {
  CHECK_THROWS_WITH(game_of("###\n.1.\n###\n", "friction"),
                    StartsWith("scene.level:2:") && Contains("solid"));
  CHECK_THROWS_WITH(game_of("...\n###\n", "friction"), Contains("no start"));
  CHECK_THROWS_WITH(game_of(".^.\n###\n", "friction", {formats::Start{12, 8, 3}}),
                    StartsWith("scene.replay:3:") && Contains("hazard"));
}

}  // namespace
}  // namespace framelock::testing
