#include "tools/play/live_game.h"

#include "tests/client-gba/player.h"
#include "tests/support/scratch.h"
#include "third_party/catch2.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/formats/buttons.h"
#include "tools/maps/load_level.h"
#include "tools/verify/play.h"

namespace framelock::emulator {
namespace {

using gba::Screen;

struct Desk {
  void hold(int frames, std::string_view buttons = "-") {
    while (frames-- > 0) game.run_frame({formats::parse_buttons(buttons)});
  }

  const gba::Probe& probe() { return game.console().probe(); }

  sim::World on_screen() {
    return probe().worlds[(probe().worlds_published - 1) % probe().worlds.size()].simple();
  }

  sim::World replayed() const {
    game.recorder().recording().value().save(scratch / "run.replay", maps::load_level);
    sim::World last{};
    const auto playthrough =
        verify::play(machines::Loader().load(scratch / "run.replay"),
                     {.on_frame = [&](machines::Playhead& playhead, const formats::Hold&) {
                       last = cartridge::world_of(playhead).simple();
                     }});
    CHECK(playthrough.is_sound());
    return last;
  }

  testing::Scratch scratch;
  play::LiveGame game{{{scratch.write("my level.level", testing::sprint)},
                       scratch.write("feel.toml", "model = 'momentum'\n")}};
};

TEST_CASE_METHOD(Desk, "a recording replays to the state that was seen, pauses and all") {
  CHECK_FALSE(game.recorder().recording());
  for (const char* buttons : {"-", "RIGHT+A", "START", "LEFT", "START", "LEFT+RIGHT+SELECT", "A"}) {
    hold(17, buttons);
  }
  CHECK(on_screen().frame > 50);
  CHECK(replayed() == on_screen());
  CHECK_THAT(scratch.read("run.replay"),
             Catch::Contains("level my level.level\ntuning feel.toml\n") &&
                 Catch::Contains("\n17 RIGHT+A\n"));
}

TEST_CASE_METHOD(Desk, "a saved tuning restarts the game with its values") {
  hold(30, "RIGHT");
  CHECK_FALSE(game.files_changed());
  scratch.write("feel.toml", "model = 'momentum'\nrun_speed = 60\n");
  REQUIRE(game.files_changed());
  CHECK_FALSE(game.restart());
  CHECK_FALSE(game.files_changed());
  hold(30, "RIGHT");
  CHECK(on_screen().frame < 30);
  CHECK(on_screen().players[0].vx == 3600);
  CHECK(replayed() == on_screen());
}

TEST_CASE_METHOD(Desk, "a bad file shows its error, spoils no recording, and can be mended") {
  hold(30, "RIGHT");
  const sim::World seen = on_screen();
  scratch.write("my level.level", "..\n.?\n");
  CHECK_THAT(game.restart().value(), Catch::Contains("my level.level:2:"));
  hold(10);
  CHECK(probe().screen == Screen::error);
  CHECK(replayed() == seen);

  scratch.write("my level.level", testing::yard);
  REQUIRE(game.files_changed());
  CHECK_FALSE(game.restart());
  hold(10);
  CHECK(probe().screen == Screen::playing);
}

TEST_CASE_METHOD(Desk, "a win stays recorded until a button is pressed in the next game") {
  hold(150, "RIGHT");
  const sim::World won = on_screen();
  hold(3, "A");
  hold(30);
  REQUIRE(probe().games_started == 2);
  CHECK(replayed() == won);
  CHECK_THAT(scratch.read("run.replay"), Catch::EndsWith("expect status == won\n"));
  hold(1, "LEFT");
  CHECK(replayed() == on_screen());
}

TEST_CASE_METHOD(Desk, "the take before a retune is kept, with the tuning that it had") {
  game.recording_file().open(scratch / "run.replay");
  hold(30, "RIGHT");
  scratch.write("feel.toml", "model = 'momentum'\nrun_speed = 60\n");
  CHECK_FALSE(game.restart());
  hold(30, "LEFT");
  game.recording_file().finish(game.recorder().take_so_far());
  CHECK_THAT(scratch.read("run.replay.~1~"),
             Catch::Contains("tuning momentum\n") && Catch::EndsWith(" RIGHT\n"));
  CHECK_THAT(scratch.read("run.replay"),
             Catch::Contains("tuning feel.toml\n") && Catch::EndsWith(" LEFT\n"));
}

TEST_CASE("a saved tileset restarts the game on its map") {
  const testing::Scratch scratch;
  scratch.write("art/ground.tsx", "<tileset><tile id='0' type='solid'/></tileset>");
  play::LiveGame game({{scratch.write("map.tmx", R"(
    <map width="2" height="3" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="art/ground.tsx"/>
      <layer width="2" height="3"><data encoding="csv">0,0,0,0,1,1</data></layer>
      <objectgroup><object name="Player" x="8" y="16"/></objectgroup>
    </map>)")}});
  CHECK_FALSE(game.files_changed());
  scratch.write("art/ground.tsx", "<tileset><tile id='0' type='one-way'/></tileset>");
  REQUIRE(game.files_changed());
  CHECK_FALSE(game.restart());
  CHECK(game.game_list().games[0].rules().level.at(0, 2) == sim::Tile::one_way);
}

TEST_CASE("levels of one name stay apart, and a tuning whose body does not fit is left out") {
  const testing::Scratch scratch;
  const cartridge::GameList game_list = cartridge::Selection{
      {scratch.write("a/one.level", "####\n.1..\n####\n"),
       scratch.write("b/one.level",
                     testing::yard)}}.load();
  REQUIRE(game_list.games.size() == 6);
  CHECK(game_list.games[0].tuning_name() == "runner");
  CHECK(game_list.games[0].level_name() == "one");
  CHECK(game_list.games[1].level_name() == "one 2");
}

}  // namespace
}  // namespace framelock::emulator
