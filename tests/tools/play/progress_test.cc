#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/play/remote/progress_file.h"

namespace framelock::play {
namespace {

TEST_CASE("a save is written only if the game changed it, and keeps what follows its chip") {
  const testing::Scratch scratch;
  ProgressFile file({scratch.write("my.sav", "chip+clock")});
  file.begin_game("chip+clock");
  file.end_game("chip");
  CHECK_FALSE(exists(scratch / "my.sav.~1~"));
  file.begin_game("chip+clock");
  file.autosave("CHip");
  file.end_game("CHIP");
  CHECK(scratch.read("my.sav") == "CHIP+clock");
  CHECK(scratch.read("my.sav.~1~") == "chip+clock");
  CHECK_FALSE(exists(scratch / "my.sav.~2~"));
}

TEST_CASE("a blank chip makes no file, and each game's progress is kept") {
  const testing::Scratch scratch;
  ProgressFile file({scratch / "new.sav", /*must_be_new=*/true});
  file.begin_game("");
  file.end_game("\xFF\xFF");
  CHECK_FALSE(exists(scratch / "new.sav"));
  for (const char* chip : {"one", "two"}) {
    file.begin_game("");
    file.end_game(chip);
  }
  CHECK(scratch.read("new.sav") == "two");
  CHECK(scratch.read("new.sav.~1~") == "one");
}

}  // namespace
}  // namespace framelock::play
