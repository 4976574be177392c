#include "tests/net/fake/network.h"

#include <fmt/core.h>

#include <algorithm>

#include "net/protocol/framing.h"
#include "net/protocol/match.h"
#include "net/protocol/wire.pb.h"
#include "tests/net/full_room.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

TEST_CASE("a mispredicted first input at 300 ms with no delay raises no alarm") {
  FullRoom room(2, {.round_trip = 300ms}, 0, {.hold_frames = 1});
  REQUIRE(room.script.pad(1, 1) != sim::Pad{});
  room.finish_at(120);
  CHECK(room.stats(0).deepest == 8);
  CHECK(room.network.server.metrics().desyncs == 0);
}

TEST_CASE("three and four players mashing through 100 ms of lag and 25% loss agree") {
  FullRoom room(GENERATE(3, 4), {.round_trip = 200ms, .loss_percent = 25}, {}, {.hold_frames = 1});
  room.finish_at(300);
}

TEST_CASE("four players at 150 ms, with jitter and loss, stall on under 1% of frames") {
  FullRoom room(4, {.round_trip = 150ms, .jitter = 30ms, .loss_percent = 5});
  room.play_to(60);
  const link::Stats before = room.stats(0);
  room.play_to(660);
  CHECK(room.stats(0).stalls + room.stats(0).rests - before.stalls - before.rests < 6);
}

TEST_CASE("play goes on at full speed where datagrams are blocked") {
  FullRoom room(2, {.round_trip = 60ms, .blocks_datagrams = true});
  room.play_to(200);
  CHECK(room.stats(0).stalls == 0);
  room.finish_at(240);
}

TEST_CASE("a host who presses START does not start a room that is not full") {
  Network network;
  const Machine& host = network.machines.emplace_back(network, Conditions{}, PadScript{},
                                                      client::Host{pack_of(arena()), 3});
  network.run_for(1s);
  CHECK(host.player->console.lobby().is_refereed());
  CHECK(host.player->console.lobby().presence(1) == link::Presence::absent);
  network.machines.emplace_back(network, Conditions{}, PadScript{},
                                client::Join{host.client.code()});
  network.run_for(1s);
  link::Station& console = network[0].player->console;
  REQUIRE(console.lobby().ready_players() == 2);
  console.start(2);
  CHECK(console.game() == nullptr);
}

TEST_CASE("the ping shown is the round trip") {
  FullRoom room(2, {.round_trip = 80ms});
  room.play_to(30);
  CHECK(room.network[1].client.ping_ms() == Approx(80).margin(2));
}

TEST_CASE("the survivors and the recording agree on the frame of a drop") {
  FullRoom room(4, {.round_trip = 80ms, .jitter = 20ms, .loss_percent = 10});
  room.play_to(60);
  room.network[2].is_running = false;
  room.finish_at(200);
  const std::uint32_t frame = protocol::read_match(room.network.recording()).drop_frames[2];
  CHECK((frame > 60 && frame < 100));
  for (const std::size_t seat : {0, 1, 3}) {
    CHECK_THAT(room.network[seat].news,
               Contains(fmt::format("player 3 dropped at frame {}\n", frame)));
    CHECK(room.network[seat].player->console.game()->is_dropped(2));
  }
}

TEST_CASE("a player who is back within 10 s keeps the seat") {
  FullRoom room(
      2, {.round_trip = 50ms, .blocks_datagrams = GENERATE(false, true), .tcp_backs_off = false});
  room.play_to(30);
  room.network[1].partition(9500ms);
  room.network[1].reset_connection();
  room.finish_at(100);
  CHECK(room.network.server.metrics().resumes >= 1);
}

TEST_CASE("a player who is back after 10 s is told that the seat has gone") {
  FullRoom room(2, {.round_trip = 50ms, .tcp_backs_off = false});
  room.play_to(30);
  room.network[1].partition(10'400ms);
  REQUIRE(room.network.finish_at(200, 30s));
  CHECK(room.network[0].client.phase() == Phase::done);
  CHECK_THAT(room.network[1].client.failure(), Contains("the seat is no longer held"));
}

TEST_CASE("a console that hangs behind a live connection does not hold up the room for ever") {
  FullRoom room(2, {});
  room.play_to(30);
  room.network[1].is_frozen = true;
  REQUIRE(room.network.finish_at(100, 30s));
  CHECK(room.network[0].client.phase() == Phase::done);
  CHECK_THAT(room.network[1].client.failure(), Contains("no pads came for 15 s"));
}

TEST_CASE("a client whose server has gone says so") {
  FullRoom room(2, {});
  room.play_to(30);
  room.network[0].partition(1h);
  room.network.run_for(12s);
  CHECK(room.network[0].client.failure() == "lost the server: it does not answer");
}

TEST_CASE("a desync is reported with its frame, player, field and both values") {
  FullRoom room(3, {.round_trip = 60ms, .loss_percent = 5});
  room.play_to(10);
  ScriptedConsole& faulty = *room.network[1].player;
  faulty.corrupt();
  REQUIRE(room.network.finish_at(120, 30s));

  const auto truth = room.script.play(room.game.rules(), 3, faulty.confirmed.size());
  const auto [right, wrong] = std::ranges::mismatch(truth, faulty.confirmed);
  REQUIRE(right != truth.end());
  const std::string report = room.network[1].client.failure();
  CHECK_THAT(report,
             Contains(fmt::format("desync at frame {} on player 2's console", right->frame())));
  // The first state to be confirmed is the one that was corrupted, so nothing has moved yet.
  REQUIRE(wrong->player(0).x == right->player(0).x);
  const auto number_after = [&](const std::string& words) {
    REQUIRE_THAT(report, Contains(words));
    return std::stod(report.substr(report.find(words) + words.size()));
  };
  CHECK(number_after("player 1's vx is ") == Approx(wrong->player(0).vx / 256.0).margin(0.0001));
  CHECK(number_after(" there and ") == Approx(right->player(0).vx / 256.0).margin(0.0001));

  CHECK_THAT(room.network.logged, Contains(report));
  for (const std::size_t seat : {0, 2}) {
    CHECK_THAT(room.network[seat].news, Contains(report));
    CHECK(room.network[seat].client.phase() == Phase::done);
  }
}

TEST_CASE("a full disk is logged once, stops no game, and leaves a match that opens") {
  FullRoom room(2, {});
  room.network.free_bytes = room.game.bytes().size() + 600;
  REQUIRE(room.network.finish_at(300, 30s));
  CHECK(room.network[0].client.phase() == Phase::done);
  CHECK_THAT(room.network.logged, Contains("No space left on device"));
  CHECK(room.network.server.metrics().recording_failures == 1);
  CHECK(protocol::read_match(room.network.recording()).frames.size() > 30);
}

TEST_CASE("a goodbye waits for the disk, but only for a second") {
  FullRoom room(2, {});
  room.play_to(30);
  room.network.is_disk_stalled = true;
  room.network[1].client.leave(room.network.now);
  room.network.run_for(900ms);
  CHECK(room.network[1].client.phase() == Phase::leaving);
  CHECK(room.network[0].client.checked() > 70);
  room.network.run_for(200ms);
  CHECK(room.network[1].client.phase() == Phase::done);
}

TEST_CASE("what a client records is in the match, however it goes") {
  FullRoom room(2, {.round_trip = 200ms});
  room.play_to(60);
  Machine& goer = room.network[1];
  const bool leaves = GENERATE(false, true);
  leaves ? goer.client.leave(room.network.now) : goer.partition(12s);
  const std::size_t confirmed = goer.player->confirmed.size();
  REQUIRE(room.network.finish_at(200, 30s));
  const protocol::Match match = protocol::read_match(room.network.recording());
  CHECK(goer.client.checked() < match.drop_frames[1]);
  CHECK(goer.client.checked() >= (leaves ? confirmed : 50));
}

TEST_CASE("a client whose connection is replaced by its own late Hello dials again") {
  FullRoom room(2, {});
  room.play_to(30);
  wire::ServerMessage message;
  message.mutable_goodbye()->set_reason(wire::Goodbye::REPLACED);
  room.network[1].client.on_bytes(protocol::framed(message), room.network.now);
  room.finish_at(90);
}

TEST_CASE("four players' pads travel in fewer datagrams than one for each listener") {
  FullRoom room(4, {.round_trip = 20ms});
  room.play_to(60);
  const server::Metrics before = room.network.server.metrics();
  room.play_to(260);
  const server::Metrics& after = room.network.server.metrics();
  CHECK(after.datagrams_sent - before.datagrams_sent <
        (after.datagrams_received - before.datagrams_received) * 3 * 3 / 4);
}

TEST_CASE("a recording is never more than a second behind") {
  FullRoom room(2, {});
  for (std::uint32_t frame = 61; frame < 200; frame += 7) {
    room.play_to(frame);
    CHECK(protocol::read_match(room.network.recording()).frames.size() + 60 > frame);
  }
}

TEST_CASE("one seed gives one history") {
  const auto history = [] {
    FullRoom room(3, {.round_trip = 90ms, .jitter = 30ms, .loss_percent = 20});
    room.finish_at(60);
    return std::pair(room.network.now, room.network.server.metrics().datagrams_sent);
  };
  CHECK(history() == history());
}

}  // namespace
}  // namespace framelock::testing
