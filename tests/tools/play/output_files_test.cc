#include "tools/play/desktop/output_files.h"

#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/play/save_tracker.h"

namespace framelock::play {
namespace {

using Copy = Environment::Copy;

TEST_CASE("a save has progress only if the game changed it, and keeps what follows its chip") {
  SaveTracker save("chip+clock");
  save.update("chip");
  CHECK_FALSE(save.has_progress());
  save.update("CHIP");
  CHECK(save.has_progress());
  CHECK(save.file() == "CHIP+clock");

  SaveTracker blank("");
  blank.update("\xFF\xFF");
  CHECK_FALSE(blank.has_progress());
}

TEST_CASE("the save from before a game is kept as a backup, and its drafts are not") {
  const testing::Scratch scratch;
  OutputFiles files({.save = scratch.write("my.sav", "old")});
  files.store_save("draft", Copy::draft);
  files.store_save("new", Copy::final);
  CHECK(scratch.read("my.sav") == "new");
  CHECK(scratch.read("my.sav.~1~") == "old");
  CHECK_FALSE(exists(scratch / "my.sav.~2~"));
}

TEST_CASE("a new save is made only when there is progress, and each game's is kept") {
  const testing::Scratch scratch;
  OutputFiles files({.save = scratch / "new.sav", .save_must_be_new = true});
  CHECK_FALSE(exists(scratch / "new.sav"));
  for (const char* save : {"one", "two"}) files.store_save(save, Copy::final);
  CHECK(scratch.read("new.sav") == "two");
  CHECK(scratch.read("new.sav.~1~") == "one");
}

TEST_CASE("each final take is kept, and one that cannot be written is an error at the end") {
  const testing::Scratch scratch;
  const auto take_of = [&](std::uint32_t frames) {
    return Take{{.scenario = {.game_path = scratch / "game.toml"}, .holds = {{frames}}}, frames};
  };
  OutputFiles files({.replay = scratch / "run.replay"});
  files.store_replay(take_of(1), Copy::draft);
  files.store_replay(take_of(2), Copy::final);
  files.store_replay(take_of(3), Copy::final);
  CHECK_THAT(scratch.read("run.replay.~1~"), Catch::EndsWith("\n2 -\n"));
  CHECK_THAT(scratch.read("run.replay"), Catch::EndsWith("\n3 -\n"));
  CHECK_FALSE(exists(scratch / "run.replay.~2~"));
  CHECK_NOTHROW(files.finish());

  OutputFiles blocked({.replay = scratch / "run.replay/within.replay"});
  blocked.store_replay(take_of(1), Copy::final);
  CHECK_THROWS_AS(blocked.finish(), InputError);
}

}  // namespace
}  // namespace framelock::play
