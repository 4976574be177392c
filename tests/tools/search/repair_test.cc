#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/machines/loader/load_replay.h"
#include "tools/search/repair/describe.h"
#include "tools/search/repair/rewrite.h"
#include "tools/verify/play.h"

namespace framelock::search {
namespace {

struct Workshop {
  Workshop() {
    scratch.write("flat.level", ".1" + std::string(60, '.') + "\n" + std::string(62, '#'));
    scratch.write("pits.level",
                  ".1..................................................G\n"
                  "##########........#########........#########....#####\n");
    scratch.write("runner.toml", "model = 'runner'\n");
  }

  Script load(std::string_view text, std::string_view set = "runner.run_speed=1") const {
    const std::array overrides{formats::Override::parse(set)};
    return Script(machines::Loader(overrides).load(scratch.write("a.replay", text)));
  }

  static Repair mend(const Script& script) { return repair(script, {}); }

  // The replay that is written must meet its expects with no --set.
  std::string rewritten(const Script& script, std::string_view name) const {
    const Repair result = mend(script);
    REQUIRE(result.is_found);
    write_retimed(script.replay, result.changes, scratch / name);
    CHECK(verify::play(machines::Loader().load(scratch / name)).failed_expect_count == 0);
    return scratch.read(name);
  }

  testing::Scratch scratch;
};

// A runner starts at x = 12, and goes 1 px a frame.
TEST_CASE_METHOD(Workshop, "a repair changes only the frame counts that it must") {
  const std::string text =
      "\xEF\xBB\xBF# 10 steps\r\nlevel flat.level # 2\r\ntuning runner\r\n\r\n"
      "  10 - # 10\r\nexpect x == 22\r\n\t98 right\r\nexpect x >= 125 # far\r\n7 A";
  CHECK(rewritten(load(text), "a.replay") == testing::replaced(text, "\t98", "\t103"));
}

TEST_CASE_METHOD(Workshop, "a repair written elsewhere still finds its level and tuning") {
  const Script script = load("LEVEL \"flat.level\" # a\ntuning runner.toml\n9 -\nexpect x == 20\n");
  CHECK(rewritten(script, "out/b.replay") ==
        "LEVEL ../flat.level # a\ntuning ../runner.toml\n8 -\nexpect x == 20\n");
}

TEST_CASE_METHOD(Workshop, "a repair written elsewhere still finds its game and saves") {
  scratch.write("hop.toml", "rom = 'hop.gba'\n");
  scratch.write("two.sav", "coins");
  const std::string text = "game hop.toml\nplayers 2\nsave - | two.sav\n9 - | -\n";
  const formats::Replay replay = machines::load_replay(scratch.write("a.replay", text));
  write_retimed(replay, {}, scratch / "b.replay");
  CHECK(scratch.read("b.replay") == text);
  write_retimed(replay, {}, scratch / "out/b.replay");
  CHECK(scratch.read("out/b.replay") ==
        "game ../hop.toml\nplayers 2\nsave - | ../two.sav\n9 - | -\n");
}

TEST_CASE_METHOD(Workshop, "a repair made for --set names a tuning with that value") {
  const Script script =
      load("level flat.level\ntuning runner.toml\n8 -\nexpect x == 20\n", "runner.run_speed=2");
  CHECK(rewritten(script, "b.replay") == "level flat.level\ntuning b.toml\n4 -\nexpect x == 20\n");
  CHECK(scratch.read("runner.toml") == "model = 'runner'\n");
}

TEST_CASE_METHOD(Workshop, "several jumps are retimed for one expect at the end") {
  const std::string text =
      "level pits.level\ntuning momentum\n40 RIGHT\n45 RIGHT+A\n30 RIGHT\n45 RIGHT+A\n"
      "25 RIGHT\n45 RIGHT+A\nexpect status == won\nexpect deaths == 0\n";
  CHECK(mend(load(text)).changes.empty());
  const Script slower = load(text, "momentum.run_speed=85");
  CHECK(mend(slower).changes.size() > 1);
  rewritten(slower, "b.replay");
  const auto on_threads = [&](int jobs) { return describe(repair(slower, {}, {.jobs = jobs}), 1); };
  CHECK(on_threads(1) == on_threads(5));
}

TEST_CASE_METHOD(Workshop, "a failed repair names the expect that no timing gets past") {
  const Script script =
      load("level flat.level\ntuning runner\n5 -\nexpect x == 19\n5 -\nexpect y < 0\n");
  const Repair result = mend(script);
  CHECK(!result.is_found);
  CHECK(result.obstacle.line == 6);
  CHECK(repair(script, {}, {.has_time = [] { return false; }}).was_stopped);
  CHECK(!mend(load("level flat.level\ntuning runner\nexpect x == 0\n5 -\n")).is_found);
}

TEST_CASE_METHOD(Workshop, "a replay with no expect, or that is pinned, is refused") {
  CHECK_THROWS_WITH(mend(load("level flat.level\ntuning runner\n5 -\n")),
                    Catch::Contains("no expect"));
  CHECK_THROWS_WITH(mend(load("level flat.level\ntuning runner\npinned\n5 -\nexpect x < 16\n")),
                    Catch::Contains("pinned"));
}

TEST_CASE_METHOD(Workshop, "a replay of two players is retimed for the expects of both") {
  const std::string text =
      "level flat.level\ntuning runner\nplayers 2\nstart 12 8 | 40 8\n"
      "5 - | -\nexpect p2.x == 48\n9 - | A\nexpect x == 24\n";
  CHECK(rewritten(load(text), "b.replay") ==
        testing::replaced(testing::replaced(text, "5 -", "8 -"), "9 -", "4 -"));
}

}  // namespace
}  // namespace framelock::search
