// Sessions of framelock's own ROM.

#include "tests/client-gba/player.h"
#include "tests/tools/play/local_play.h"
#include "third_party/catch2.h"
#include "tools/cartridge/rom_replay.h"
#include "tools/verify/play.h"

namespace framelock::testing {
namespace {

using CartridgePlay = LocalPlay<play::CartridgeFiles, play::CartridgeOptions>;

struct Folder {
  Scratch scratch;
};

struct Sprint : Folder, CartridgePlay {
  Sprint()
      : LocalPlay(play::CartridgeFiles({{scratch.write("my level.level", sprint)},
                                        scratch.write("feel.toml", "model = 'momentum'\n")})) {}

  const gba::Probe& probe() const { return cartridge::probe_of(consoles()[0]); }
  sim::World on_screen() const {
    return probe().worlds[(probe().worlds_published - 1) % probe().worlds.size()].simple();
  }

  sim::World replayed(const play::Take& recorded) const {
    text_of(recorded, scratch);
    sim::World last{};
    const auto playthrough =
        verify::play(machines::Loader().load(scratch / "out.replay"),
                     {.on_frame = [&](machines::Playhead& playhead, const formats::Hold&) {
                       last = cartridge::world_of(playhead).simple();
                     }});
    CHECK(playthrough.succeeded());
    return last;
  }
};

TEST_CASE_METHOD(Sprint, "a recording replays to the state that was seen, pauses and all") {
  CHECK_FALSE(session.recorder().take());
  for (const char* buttons : {"-", "RIGHT+A", "START", "LEFT", "START", "LEFT+RIGHT+SELECT", "A"}) {
    hold(17, buttons);
  }
  CHECK(on_screen().frame > 50);
  CHECK(replayed(take()) == on_screen());
  CHECK_THAT(scratch.read("out.replay"),
             Catch::Contains("level my level.level\ntuning feel.toml\n") &&
                 Catch::Contains("\n17 RIGHT+A\n"));
}

TEST_CASE_METHOD(Sprint, "a saved tuning restarts the game with its values") {
  hold(30, "RIGHT");
  CHECK(environment.lines.empty());
  scratch.write("feel.toml", "model = 'momentum'\nrun_speed = 60\n");
  wait_for_reload();
  hold(29, "RIGHT");
  CHECK(environment.lines == "restarted\n");
  CHECK(on_screen().frame < 30);
  CHECK(on_screen().players[0].vx == 3600);
  CHECK(replayed(take()) == on_screen());
}

TEST_CASE_METHOD(Sprint, "a bad file shows its error, spoils no recording, and can be mended") {
  hold(30, "RIGHT");
  const sim::World seen = on_screen();
  scratch.write("my level.level", "..\n.?\n");
  wait_for_reload();
  CHECK_THAT(environment.lines, Catch::Contains("my level.level:2:"));
  hold(10);
  CHECK(session.title() == "framelock: error");
  CHECK(replayed(take()) == seen);

  scratch.write("my level.level", yard);
  wait_for_reload();
  hold(10);
  CHECK(session.title() == "framelock: playing");
}

TEST_CASE_METHOD(Sprint, "a win stays the last take until a button is pressed in the next game") {
  hold(150, "RIGHT");
  const sim::World won = on_screen();
  hold(3, "A");
  hold(30);
  REQUIRE(probe().games_started == 2);
  CHECK_FALSE(session.recorder().take());
  REQUIRE(environment.takes.size() == 1);
  CHECK(replayed(environment.takes[0]) == won);
  CHECK_THAT(scratch.read("out.replay"), Catch::EndsWith("expect status == won\n"));
  hold(1, "LEFT");
  CHECK(replayed(take()) == on_screen());
}

TEST_CASE_METHOD(Sprint, "the take before a retune is kept, with the tuning that it had") {
  hold(30, "RIGHT");
  scratch.write("feel.toml", "model = 'momentum'\nrun_speed = 60\n");
  wait_for_reload();
  hold(30, "LEFT");
  session.finish();
  REQUIRE(environment.takes.size() == 2);
  CHECK_THAT(text_of(environment.takes[0], scratch),
             Catch::Contains("tuning momentum\n") && Catch::EndsWith(" RIGHT\n"));
  CHECK_THAT(text_of(environment.takes[1], scratch),
             Catch::Contains("tuning feel.toml\n") && Catch::EndsWith(" LEFT\n"));
}

TEST_CASE("a saved tileset restarts the game on its map") {
  const Scratch scratch;
  scratch.write("art/ground.tsx", "<tileset><tile id='0' type='solid'/></tileset>");
  CartridgePlay play(play::CartridgeFiles({{scratch.write("map.tmx", R"(
    <map width="2" height="3" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="art/ground.tsx"/>
      <layer width="2" height="3"><data encoding="csv">0,0,0,0,1,1</data></layer>
      <objectgroup><object name="Player" x="8" y="16"/></objectgroup>
    </map>)")}}));
  play.wait_for_reload();
  CHECK(play.environment.lines.empty());
  scratch.write("art/ground.tsx", "<tileset><tile id='0' type='one-way'/></tileset>");
  play.wait_for_reload();
  CHECK(play.environment.lines == "restarted\n");
  CHECK(play.files.list().games[0].rules().level.at(0, 2) == sim::Tile::one_way);
}

TEST_CASE("levels of one name stay apart, and a tuning whose body does not fit is left out") {
  const Scratch scratch;
  const cartridge::GameList game_list = cartridge::Selection{
      {scratch.write("a/one.level", "####\n.1..\n####\n"),
       scratch.write("b/one.level", yard)}}.load();
  REQUIRE(game_list.games.size() == 6);
  CHECK(game_list.games[0].tuning_name() == "runner");
  CHECK(game_list.games[0].level_name() == "one");
  CHECK(game_list.games[1].level_name() == "one 2");
}

}  // namespace
}  // namespace framelock::testing
