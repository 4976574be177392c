// Rooms that play a ROM, with fake consoles in its place.

#include <numeric>

#include "tests/net/full_room.h"

namespace framelock::testing {
namespace {

TEST_CASE("a ROM is rolled back as deep as its frames allow, and delayed for the rest") {
  using rollback::Plan;
  using rollback::plan_for;
  // 80 ms is 6 frames with the margin. Four frames of 4 ms fit in one, so three can be played
  // again.
  CHECK(plan_for(80ms, 4ms) == Plan{.input_delay = 3, .depth = 7});
  CHECK(plan_for(80ms, 500us) == Plan{.input_delay = 1, .depth = 12});
  CHECK(plan_for(80ms, 12ms) == Plan{.input_delay = 6, .depth = 1});
  // 250 ms is 16 frames, of which the longest delay leaves 6.
  CHECK(plan_for(250ms, 12ms) == Plan{.input_delay = 10, .depth = 6});
  CHECK(plan_for(1s, 1s) == Plan{.input_delay = 10, .depth = 12});
}

TEST_CASE("a slow machine does not stall for a delay that the host has set too short") {
  client::Host host = rom_room();
  host.input_delay = 0;
  FullRoom room(host, 2, {.round_trip = 80ms});
  room.play_to(10);
  for (Machine& machine : room.network.machines) machine.consoles->cost = 12ms;
  const auto stalls_before = room.stats(0).stalls;
  room.play_to(300);
  CHECK(room.stats(0).stalls == stalls_before);
  room.finish_at(350);
}

TEST_CASE("a ROM at 80 ms with loss stalls on under 1% of frames, and is heard once a frame") {
  FullRoom room(rom_room(), 2, {.round_trip = 80ms, .jitter = 5ms, .loss_percent = 2});
  room.play_to(1000);
  CHECK(room.stats(0).deepest >= 3);
  CHECK(room.stats(0).stalls + room.stats(0).rests < 10);
  CHECK(room.network[0].netplay->plan().input_delay <= 3);
  const std::vector<std::uint32_t>& heard = room.network[0].consoles->shown;
  std::vector<std::uint32_t> in_order(heard.size());
  std::iota(in_order.begin(), in_order.end(), 1);
  CHECK(heard.size() >= 1000);
  CHECK(heard == in_order);
  room.finish_at(1050);
}

TEST_CASE("the input delay follows the cost of a frame, for that player alone") {
  FullRoom room(rom_room(), 2, {.round_trip = 80ms});
  room.play_to(30);
  const auto delay_of = [&](std::size_t seat) {
    return room.network[seat].netplay->plan().input_delay;
  };
  room.network[1].consoles->cost = 6ms;
  room.play_to(400);
  CHECK(delay_of(0) == 2);
  CHECK(delay_of(1) == 5);
  room.network[1].consoles->cost = 1ms;
  room.play_to(1100);
  CHECK(delay_of(1) == 4);
  room.finish_at(1150);
}

TEST_CASE("everyone plays with everyone's save, and the match keeps them") {
  FullRoom room(rom_room(), 3, {.round_trip = 50ms, .loss_percent = 10});
  room.finish_at(40);
  const protocol::Match match = protocol::read_match(room.network.recording());
  CHECK(match.saves == std::vector<std::string>{"the host's save", "the save of player 2",
                                                "the save of player 3"});
  CHECK(match.rom->name == "duel.gba");
}

// Machines that come one by one to a room of three.
struct FillingRoom {
  Machine& enter(const std::string& save, bool shares_save = false) {
    const client::OwnRom rom{fake_rom(), save, shares_save};
    Machine& machine = network.machines.emplace_back(
        network, Conditions{}, PadScript{},
        network.machines.empty() ? client::RoomRequest(client::Host{.player_count = 3, .rom = rom})
                                 : client::Join{network[0].client.code(), rom});
    network.run_for(200ms);
    return machine;
  }

  client::Watcher& watch() {
    client::Watcher& watcher = network.watch({}).watcher;
    network.run_for(200ms);
    return watcher;
  }

  Network network;
};

TEST_CASE_METHOD(FillingRoom, "a watcher is refused while a room holds a save that is not shared") {
  enter("shared", true);
  Machine& guest = enter("private");
  CHECK_THAT(watch().failure(), Contains("did not give --share-save"));
  guest.client.leave(network.now);
  network.run_for(200ms);
  const client::Watcher& later = watch();
  enter("");
  enter("");
  REQUIRE(network.run_until([&] { return later.game() != nullptr; }, 20s));
  CHECK(later.game()->saves == std::vector<std::string>{"shared", "", ""});
}

TEST_CASE_METHOD(FillingRoom, "a watcher is sent away when such a save comes later") {
  enter("");
  enter("");
  const client::Watcher& watcher = watch();
  REQUIRE(watcher.phase() == Phase::seated);
  enter("private");
  REQUIRE(network.run_until([&] { return network[0].client.checked() > 30; }, 20s));
  CHECK_THAT(watcher.failure(), Contains("did not give --share-save"));
  CHECK(watcher.game() == nullptr);
}

TEST_CASE_METHOD(FillingRoom, "a game keeps a save private after its owner has left") {
  enter("");
  enter("");
  Machine& guest = enter("private");
  REQUIRE(network.run_until([&] { return guest.client.checked() > 30; }, 20s));
  guest.client.leave(network.now);
  network.run_for(1s);
  CHECK_THAT(watch().failure(), Contains("did not give --share-save"));
}

TEST_CASE("a desync of a ROM ends the game, names the frame and console, and is in the match") {
  FullRoom room(rom_room(), 3, {.round_trip = 90ms, .loss_percent = 5});
  room.play_to(10);
  const WatchingMachine& watching = room.network.watch({});
  room.network[2].consoles->flaw = {.frame = 77, .console = 1};
  REQUIRE(room.network.finish_at(200, 30s));
  for (const Machine& machine : room.network.machines) {
    CHECK_THAT(machine.client.failure(),
               Contains("desync at frame 77 on console 2") && Contains("and 3 disagree"));
    CHECK(machine.client.checked() < 77);
  }
  CHECK_THAT(watching.watcher.failure(), Contains("desync at frame 77"));

  const protocol::Match match = protocol::read_match(room.network.recording());
  REQUIRE(match.frames.size() == 77);
  FakeConsoles flawless(match.saves);
  rollback::Hashes hashes{};
  for (const protocol::Match::Frame& frame : match.frames)
    hashes = flawless.run_frame(0, frame.pads, false);
  for (const protocol::Quarrel::Side& side : match.quarrel.value().sides) {
    CHECK(side.hash == hashes[1] + (side.seat == 2 ? 1 : 0));
  }
}

TEST_CASE("another game is refused by name") {
  Network network;
  const auto open = [&](client::Host host) {
    host.player_count = 2;
    const Machine& machine =
        network.machines.emplace_back(network, Conditions{}, PadScript{}, host);
    network.run_for(100ms);
    return machine.client.code();
  };
  const auto refusal_of = [&](const std::string& code, std::optional<client::OwnRom> rom) {
    const Machine& machine = network.machines.emplace_back(network, Conditions{}, PadScript{},
                                                           client::Join{code, std::move(rom)});
    network.run_for(100ms);
    return machine.client.failure();
  };
  const std::string code = open(rom_room());
  protocol::RomIdentity own = fake_rom();
  own.start = "ef01";
  CHECK_THAT(refusal_of(code, {{own}}), Contains("another set-up or other keys"));
  own.cable_version = 2;
  CHECK(refusal_of(code, {{own}}) ==
        "the room plays with another cable version: 1 there, and 2 here");
  own.emulator = "mGBA 0.11.0";
  CHECK_THAT(refusal_of(code, {{own}}),
             Contains("another emulator version: mGBA 0.10.1 there, and mGBA 0.11.0 here"));
  own.digest = "5678";
  CHECK_THAT(refusal_of(code, {{own}}),
             Contains("another ROM: duel.gba (1234) there, and duel.gba (5678) here"));
  CHECK_THAT(refusal_of(code, {}), Contains("--game: duel.gba"));
  CHECK_THAT(refusal_of(open(pack_room()), {{own}}), Contains("drop --game"));

  client::Host host = rom_room();
  host.rom->identity.name = "a\x1B[2Jb";
  CHECK_THAT(refusal_of(open(host), {}), Contains("a?[2Jb"));
  CHECK_THAT(network.logged, !Contains("2Jb") && !Contains("duel"));
}

}  // namespace
}  // namespace framelock::testing
