#include "net/protocol/match.h"

#include "tests/client-gba/player.h"
#include "tests/support/scene.h"
#include "tests/support/scratch.h"
#include "tests/tools/verify/import/replayed.h"
#include "third_party/catch2.h"
#include "tools/formats/replay_writer.h"
#include "tools/maps/load_level.h"
#include "tools/verify/import/import.h"

namespace framelock::importer {
namespace {

using Catch::Contains;

TEST_CASE("a match replays to the state that the server saw") {
  const testing::Scratch scratch;
  testing::Scene scene(testing::game_of(testing::sprint, "momentum run_speed=150"), 3);
  const auto pack = scene.game.bytes();
  protocol::MatchWriter writer(std::string(pack.begin(), pack.end()), 3);
  for (int frame = 0; frame < 90; ++frame) {
    scene.play(1, frame % 20 < 9 ? "A | RIGHT | LEFT" : "- | RIGHT | START");
    writer.add(scene.pads, sim::hash(scene.world));
  }
  writer.add_end();
  ImportRequest request{scratch.write("race.match", writer.take())};

  SECTION("with files of its own") {
    const Imported imported = import_file(request);
    CHECK_FALSE(imported.desync_frame);
    CHECK(formats::save_replay(imported.draft, scratch / "race.replay", maps::load_level) ==
          std::vector{scratch / "race.level", scratch / "race.toml"});
    CHECK(testing::world_after(scratch / "race.replay") == scene.world);
    CHECK_THAT(scratch.read("race.replay"), Catch::EndsWith("\nexpect p2.status == won\n"));
  }
  SECTION("naming the user's level") {
    request.level = scratch.write("mine.level", testing::sprint);
    CHECK(formats::save_replay(import_file(request).draft, scratch / "race.replay",
                               maps::load_level) == std::vector{scratch / "race.toml"});
    CHECK_THAT(scratch.read("race.replay"), Contains("level mine.level\n"));
  }
  SECTION("but not with another level") {
    request.level = "meadow";
    CHECK_THROWS_WITH(import_file(request), Contains("wrong level"));
  }
  SECTION("or another tuning") {
    request.tuning = "momentum";
    CHECK_THROWS_WITH(import_file(request), Contains("wrong tuning"));
  }
}

}  // namespace
}  // namespace framelock::importer
