#include "tools/formats/game_file.h"

#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/base/error.h"

namespace framelock::testing {
namespace {

formats::GameFile game_file(const std::string& toml) {
  return formats::parse_game_file(toml, "games/a.toml");
}

TEST_CASE("a game file as people save it is the clean game file") {
  const std::string clean =
      "core = \"build/hop.so\"\nsetup = \"../title.replay\"\njump = \"B\"\n[keys]\ngravity = "
      "0.25\n";
  const std::string saved = GENERATE_COPY(
      std::string(clean), replaced(clean, "\n", "\r\n"), "\xEF\xBB\xBF" + clean,
      replaced(clean, " ", "\t"), replaced(clean, "\n", "  # why\n\n"), replaced(clean, "\"", "'"),
      replaced(clean, "core", "Core"), replaced(clean, "\"B\"", "\"b\""),
      replaced(clean, "[keys]", "[KEYS]"), replaced(clean, "0.25", "2.5e-1"),
      replaced(clean, "\"build/hop.so\"", "'build\\hop.so'"), "version = 1\n" + clean);
  const formats::GameFile game = game_file(saved);
  CHECK(game.core.path == "games/build/hop.so");
  CHECK(game.setup.path.lexically_normal() == "title.replay");
  CHECK(game.jump == sim::Button::b);
  REQUIRE(game.keys.size() == 1);
  CHECK(game.keys[0].name == "gravity");
  CHECK(game.keys[0].value == "0.25");
}

TEST_CASE("a program's words and keys are kept as they were written") {
  const formats::GameFile game = game_file(
      "program = ['lua', 'my game.lua', '']\ntimeout = 0.5\n[keys]\nz = 'Fast'\na = true\nn = 3");
  CHECK(game.program == std::vector<std::string>{"lua", "my game.lua", ""});
  CHECK(game.timeout_seconds == 0.5);
  std::string keys;
  for (const auto& key : game.keys) keys += key.name + '=' + key.value.value() + ' ';
  CHECK(keys == "z=Fast a=true n=3 ");
}

TEST_CASE("a bad game file names the line and the cause") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", ":1: a game file has one of"},
      {"core = 'a.so'\nprogram = ['a']", ":1: a game file has one of"},
      {"\ncoer = 'a.so'", ":2: unknown setting 'coer'; did you mean 'core'?"},
      {"model = 'friction'", ":1: this is a tuning"},
      {"core = 'a.so'\nversion = 2", ":2: this game file is version 2"},
      {"core = 'a.so'\nCORE = 'b.so'", ":2: 'CORE' is already set on line 1"},
      {"core = 3", ":1: core must be some text in quotes"},
      {"program = 'python3 hop.py'", ":1: no shell splits a program's words"},
      {"program = []", ":1: no shell splits"},
      {"program = ['a']\ntimeout = 0", ":2: timeout is in seconds"},
      {"core = 'a.so'\njump = 'A+B'", ":2: jump is one button"},
      {"core = 'a.so'\ntick = 'frame'", ":2: tick is only for a game with a rom"},
      {"core = 'a.so'\n[keys]\ngravity = [1]", ":3: gravity must be a number"},
      {"core = 'a.so'\n[keys]\nsetup = 'a.replay'", ":3: setup must stand above [keys]"},
      {"program = ['a']\n[keys]\nalways = 'x > 0'", ":3: always must stand above [keys]"},
  }));
  CHECK_THROWS_WITH(game_file(text), Catch::StartsWith("games/a.toml" + message));
}

TEST_CASE("an error in a game file that was never written has no line") {
  CHECK(std::string(InputError("a.toml", 0, "no ROM").what()) == "a.toml: no ROM");
}

}  // namespace
}  // namespace framelock::testing
