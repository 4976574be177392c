#include "tools/formats/level.h"

#include <catch2/catch.hpp>
#include <sstream>

#include "tests/support/scene.h"
#include "tests/support/scratch.h"

namespace framelock::testing {
namespace {

using Catch::Contains;
using Catch::StartsWith;

std::string reprinted(const std::string& text) {
  std::istringstream stream(text);
  const formats::LevelFile level = formats::parse_level(stream, "a.level");
  return formats::format_level(level.view(), level.starts);
}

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
      {"; only this\n", "a.level:1: the level has no tiles"},
      {"; framelock level 2\n1\n", "a.level:1: this level is version 2"},
      {std::string("\xFF\xFE#\0", 4), "a.level:1: this is UTF-16"},
      {"1\r#\r", "a.level:1: lines end in CR alone"},
      {"\x1b[2J", "a.level:1: column 1 holds '\\x1b'"},
  }));
  CHECK_THROWS_WITH(reprinted(text), StartsWith(message));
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
