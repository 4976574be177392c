// Whole sessions with real emulators, on the fake network and with no window.

#include "tests/client-gba/player.h"
#include "tests/net/fake/network.h"
#include "tests/support/scene.h"
#include "tests/tools/machines/rom/games.h"
#include "tests/tools/play/local_play.h"
#include "third_party/catch2.h"
#include "tools/machines/loader/linked_rom.h"
#include "tools/play/desktop/desktop.h"

namespace framelock::testing {
namespace {

using namespace std::chrono_literals;

const Conditions lossy{.round_trip = 120ms, .jitter = 10ms, .loss_percent = 5};

class RoomMember final : public Endpoint {
 public:
  using OptionsFor = std::function<play::Session::Options(const play::RoomOptions&)>;

  RoomMember(Network& network, const machines::LinkedRom* rom, const OptionsFor& options_for)
      : Endpoint(network, lossy, {}),
        environment(network.now),
        session(environment, options_for(room_options(rom))) {}

  client::ClientBase& base_client() override { return *session.listener(); }
  const client::Client& client() const { return session.seat().value().client; }

  FakeEnvironment environment;
  play::Session session;

 private:
  play::RoomOptions room_options(const machines::LinkedRom* rom) {
    play::RoomOptions room{*this, "the server", {}, /*has_screen=*/true};
    if (rom == nullptr) return room;
    room.load_rom = [rom](std::span<const std::string> saves) {
      return [rom, saves] {
        return play::LoadedGame{rom->switch_on(saves), rom->scenario_with(saves)};
      };
    };
    return room;
  }

  void run_frame() override { session.update(); }
};

// A host, a guest and a spectator.
struct Room {
  Room(const client::Host& hosting, const machines::LinkedRom* rom,
       const std::optional<play::RoomScript>& script) {
    add(rom, [&](const auto& room) {
      return play::PlayerOptions{room, hosting, {}, script, /*keeps_progress=*/!script};
    });
    run_until([&] { return host().session.title().starts_with("framelock: room"); });
    const std::string code = host().client().code();
    add(rom, [&](const auto& room) {
      return play::SpectatorOptions{
          room, {code, rom != nullptr ? std::optional(rom->identity()) : std::nullopt}};
    });
    run_until([&] { return spectator().session.screens() == 2; });
    add(rom, [&](const auto& room) {
      return play::PlayerOptions{room, client::Join{code, hosting.rom}, {}, script};
    });
  }

  void add(const machines::LinkedRom* rom, const RoomMember::OptionsFor& options_for) {
    members.emplace_back(network, rom, options_for);
  }
  void run_until(const std::function<bool()>& is_done) { REQUIRE(network.run_until(is_done, 60s)); }

  void finish() {
    run_until([&] { return host().session.is_over() && guest().session.is_over(); });
    // The fake network stops running a machine once its client is over.
    run_until([&] { return spectator().base_client().is_over(); });
    for (int frame = 0; frame < 600 && !spectator().session.is_over(); ++frame)
      spectator().session.update();
    REQUIRE(spectator().session.is_over());
    for (RoomMember& member : members) member.session.finish();
  }

  RoomMember& host() { return members[0]; }
  RoomMember& spectator() { return members[1]; }
  RoomMember& guest() { return members[2]; }

  Network network;
  std::deque<RoomMember> members;
};

// Each line is so many frames of the two seats' buttons.
play::RoomScript script_of(std::initializer_list<std::tuple<int, const char*, const char*>> lines) {
  play::RoomScript script{.player_count = 2};
  for (const auto& [frames, first, second] : lines) {
    script.pads.insert(script.pads.end(), frames,
                       {formats::parse_buttons(first), formats::parse_buttons(second)});
  }
  return script;
}

int deepest_rollback(const RoomMember& member) {
  const std::string& lines = member.environment.lines;
  return std::stoi(lines.substr(lines.rfind("deepest ") + 8));
}

TEST_CASE("players who roll back and a spectator all record a ROM's game as it was written") {
  const RomGame game = RomGame::link();
  machines::Loader loader;
  const machines::LinkedRom rom(loader, {.game_path = game.scratch / "game.toml"});
  Room room({.player_count = 2, .input_delay = 1, .rom = {{rom.identity()}}}, &rom,
            script_of({{10, "B", "B"}, {20, "RIGHT", "UP"}, {15, "LEFT", "-"}, {25, "-", "DOWN"}}));
  room.finish();

  CHECK(deepest_rollback(room.host()) > 2);
  for (RoomMember& member : room.members) {
    CHECK(member.session.failure() == std::nullopt);
    REQUIRE(member.environment.takes.size() == 1);
    CHECK(steps_of(member.environment.takes[0], game.scratch) ==
          "10 B | B\n20 RIGHT | UP\n15 LEFT | -\n25 - | DOWN\n");
  }
  CHECK(room.spectator().session.picture(1).size() == 240 * 160);
}

TEST_CASE("players and a spectator of framelock's own ROM record the same win") {
  const formats::OwnedPack pack = game_of(sprint, "momentum");
  play::RoomScript script = script_of({{5, "LEFT", "A"}, {140, "RIGHT", "-"}});
  script.pack_digest = sim::pack_digest(pack.rules());
  Room room({.pack = {pack.bytes().begin(), pack.bytes().end()}, .player_count = 2}, nullptr,
            script);
  room.finish();

  const Scratch scratch;
  for (RoomMember& member : room.members) {
    CHECK(member.session.failure() == std::nullopt);
    REQUIRE(member.environment.takes.size() == 1);
    CHECK(steps_of(member.environment.takes[0], scratch) ==
          "5 LEFT | A\n140 RIGHT | -\nexpect status == won\n");
  }
}

TEST_CASE("a crash on a guessed frame is taken back, and a real one ends the game") {
  // The walker crashes on R once START has begun its game, and a guess holds the last buttons.
  const RomGame game = RomGame::walker();
  game.scratch.write("bare.toml", "rom = '" + path_of_build("walker-O2.elf") + "'");
  machines::Loader loader;
  const machines::LinkedRom rom(loader, {.game_path = game.scratch / "bare.toml"});
  const client::Host hosting{.player_count = 2, .input_delay = 0, .rom = {{rom.identity()}}};

  Room guessed(hosting, &rom,
               script_of({{20, "-", "-"}, {20, "-", "R"}, {1, "-", "R+START"}, {30, "-", "-"}}));
  guessed.finish();
  for (RoomMember& member : guessed.members) CHECK(member.session.failure() == std::nullopt);

  Room real(hosting, &rom, script_of({{20, "-", "-"}, {10, "-", "START"}, {40, "-", "R"}}));
  real.finish();
  for (RoomMember& member : real.members) {
    CHECK_THAT(member.session.failure().value_or(""),
               Catch::StartsWith("on frame 31, ") && Catch::Contains("on console 2 crashed"));
  }
}

TEST_CASE("a stalled game says for whom it waits, and loses no tap") {
  const RomGame game = RomGame::link();
  machines::Loader loader;
  const machines::LinkedRom rom(loader, {.game_path = game.scratch / "game.toml"});
  Room room({.player_count = 2, .rom = {{rom.identity()}}}, &rom, std::nullopt);
  room.run_until([&] { return room.host().client().checked() > 10; });
  room.guest().freeze(2s);
  room.run_until([&] { return room.host().session.seat().value().awaited_seat == 1; });
  room.host().environment.held = {formats::parse_buttons("UP")};
  room.network.run_for(50ms);
  room.host().environment.held = {};
  room.run_until([&] { return room.host().client().checked() > 90; });
  for (RoomMember* player : {&room.host(), &room.guest()})
    player->session.request(play::Request::quit);
  room.finish();
  CHECK_THAT(steps_of(room.guest().environment.takes.at(0), game.scratch),
             Catch::Contains("\n1 UP | -\n"));
}

TEST_CASE("a player who quits leaves the room, and keeps their progress and what was confirmed") {
  const RomGame game = RomGame::walker();
  machines::Loader loader;
  const machines::LinkedRom rom(loader, {.game_path = game.scratch / "game.toml"});
  game.scratch.write("setup.replay", "5 - | -\n1 START | START\n5 - | -\n");
  Room room({.player_count = 2, .rom = {{rom.identity()}}}, &rom, std::nullopt);
  // The walker counts the frames of DOWN in its save.
  room.host().environment.held = {formats::parse_buttons("DOWN")};
  room.run_until([&] { return room.host().client().checked() > 40; });
  CHECK_FALSE(room.host().environment.drafts.empty());
  for (RoomMember* player : {&room.host(), &room.guest()})
    player->session.request(play::Request::quit);
  room.finish();

  const FakeEnvironment& host = room.host().environment;
  REQUIRE(host.takes.size() == 1);
  CHECK(host.takes[0].frames == room.host().client().checked());
  CHECK(host.saves.size() == 1);
  CHECK(room.guest().environment.saves.empty());
}

TEST_CASE("a window's game comes from its loading thread already timed, and at its start") {
  const RomGame game = RomGame::link();
  machines::Loader loader;
  const machines::LinkedRom rom(loader, {.game_path = game.scratch / "game.toml"});
  const std::vector<std::string> saves(2);
  play::ComingGame coming;
  {
    // Its destructor waits for the thread.
    play::Desktop desktop({});
    coming = desktop.load_in_background([&] { return play::LoadedGame{rom.switch_on(saves)}; });
  }
  const play::LoadedGame loaded = coming().value();
  CHECK(loaded.frame_cost > play::Time{});
  CHECK(loaded.machine->consoles()[0].checksum() == rom.switch_on(saves)->consoles()[0].checksum());
}

TEST_CASE("a room is given as many packs as it holds") {
  const formats::OwnedPack pack = game_of(sprint, "momentum");
  client::Host hosting;
  CHECK(play::add_packs(std::vector(70, pack), hosting) == 64);
  CHECK(hosting.pack.size() == pack.bytes().size());
  CHECK(hosting.next_packs == std::vector(63, hosting.pack));
}

TEST_CASE("a session that is refused a seat says so") {
  Network network;
  const RoomMember stranger(network, nullptr, [](const auto& room) {
    return play::PlayerOptions{room, client::Join{"000000000000"}};
  });
  CHECK_THROWS_WITH(network.run_for(5s), Catch::StartsWith("the server: ") &&
                                             Catch::EndsWith("there is no room with that code"));
}

}  // namespace
}  // namespace framelock::testing
