#include "tests/net/fake/network.h"

#include <fmt/core.h>

#include <algorithm>

#include "net/protocol/framing.h"
#include "net/protocol/match.h"
#include "net/protocol/wire.pb.h"
#include "tests/net/party.h"
#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

TEST_CASE("a mispredicted first input at 300 ms with no delay raises no alarm") {
  Party party(2, {.round_trip = 300ms}, 0, {.hold_frames = 1});
  REQUIRE(party.script.pad(1, 1) != sim::Pad{});
  party.finish_at(120);
  CHECK(party.stats(0).deepest == 8);
  CHECK(party.network.server.metrics().desyncs == 0);
}

TEST_CASE("three and four players mashing through 100 ms of lag and 25% loss agree") {
  Party party(GENERATE(3, 4), {.round_trip = 200ms, .loss_percent = 25}, {}, {.hold_frames = 1});
  party.finish_at(300);
}

TEST_CASE("four players at 150 ms, with jitter and loss, stall on under 1% of frames") {
  Party party(4, {.round_trip = 150ms, .jitter = 30ms, .loss_percent = 5});
  party.play_to(60);
  const link::Stats before = party.stats(0);
  party.play_to(660);
  CHECK(party.stats(0).stalls + party.stats(0).rests - before.stalls - before.rests < 6);
}

TEST_CASE("play goes on at full speed where datagrams are blocked") {
  Party party(2, {.round_trip = 60ms, .blocks_datagrams = true});
  party.play_to(200);
  CHECK(party.stats(0).stalls == 0);
  party.finish_at(240);
}

TEST_CASE("a host who presses START does not start a room that is not full") {
  Network network;
  const Machine& host =
      network.machines.emplace_back(network, Weather{}, Reel{}, client::Host{pack_of(arena()), 3});
  network.run_for(1s);
  CHECK(host.player->console.lobby().is_refereed());
  CHECK(host.player->console.lobby().presence(1) == link::Presence::absent);
  network.machines.emplace_back(network, Weather{}, Reel{}, client::Join{host.client.code()});
  network.run_for(1s);
  link::Station& console = network[0].player->console;
  REQUIRE(console.lobby().ready_players() == 2);
  console.start(2);
  CHECK(console.game() == nullptr);
}

TEST_CASE("the ping shown is the round trip") {
  Party party(2, {.round_trip = 80ms});
  party.play_to(30);
  CHECK(party.network[1].client.ping_ms() == Approx(80).margin(2));
}

TEST_CASE("the survivors and the recording agree on the frame of a drop") {
  Party party(4, {.round_trip = 80ms, .jitter = 20ms, .loss_percent = 10});
  party.play_to(60);
  party.network[2].is_running = false;
  party.finish_at(200);
  const std::uint32_t frame = protocol::read_match(party.network.recording()).drop_frames[2];
  CHECK((frame > 60 && frame < 100));
  for (const std::size_t seat : {0, 1, 3}) {
    CHECK_THAT(party.network[seat].news,
               Contains(fmt::format("player 3 dropped at frame {}\n", frame)));
    CHECK(party.network[seat].player->console.game()->is_dropped(2));
  }
}

TEST_CASE("a player who is back within 10 s keeps the seat") {
  Party party(2, {.round_trip = 50ms, .blocks_datagrams = GENERATE(false, true)});
  party.play_to(30);
  party.network[1].partition(9500ms);
  party.network[1].reset_connection();
  party.finish_at(100);
  CHECK(party.network.server.metrics().resumes >= 1);
}

TEST_CASE("a player who is back after 10 s is told that the seat has gone") {
  Party party(2, {.round_trip = 50ms});
  party.play_to(30);
  party.network[1].partition(10'400ms);
  REQUIRE(party.network.finish_at(200, 30s));
  CHECK(party.network[0].client.phase() == Phase::done);
  CHECK_THAT(party.network[1].client.failure(), Contains("the seat is no longer held"));
}

TEST_CASE("a console that hangs behind a live connection does not hold up the room for ever") {
  Party party(2, {});
  party.play_to(30);
  party.network[1].is_frozen = true;
  REQUIRE(party.network.finish_at(100, 30s));
  CHECK(party.network[0].client.phase() == Phase::done);
  CHECK_THAT(party.network[1].client.failure(), Contains("no pads came for 15 s"));
}

TEST_CASE("a client whose server has gone says so") {
  Party party(2, {});
  party.play_to(30);
  party.network[0].partition(1h);
  party.network.run_for(12s);
  CHECK(party.network[0].client.failure() == "lost the server: it does not answer");
}

TEST_CASE("a desync is reported with its frame, player, field and both values") {
  Party party(3, {.round_trip = 60ms, .loss_percent = 5});
  party.play_to(10);
  Player& faulty = *party.network[1].player;
  faulty.corrupt();
  REQUIRE(party.network.finish_at(120, 30s));

  const auto truth = party.script.play(party.game.rules(), 3, faulty.confirmed.size());
  const auto [right, wrong] = std::ranges::mismatch(truth, faulty.confirmed);
  REQUIRE(right != truth.end());
  const std::string report = party.network[1].client.failure();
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

  CHECK_THAT(party.network.logged, Contains(report));
  for (const std::size_t seat : {0, 2}) {
    CHECK_THAT(party.network[seat].news, Contains(report));
    CHECK(party.network[seat].client.phase() == Phase::done);
  }
}

TEST_CASE("a full disk is logged once, stops no game, and leaves a match that opens") {
  Party party(2, {});
  party.network.free_bytes = party.game.bytes().size() + 600;
  REQUIRE(party.network.finish_at(300, 30s));
  CHECK(party.network[0].client.phase() == Phase::done);
  CHECK_THAT(party.network.logged, Contains("No space left on device"));
  CHECK(party.network.server.metrics().recording_failures == 1);
  CHECK(protocol::read_match(party.network.recording()).frames.size() > 30);
}

TEST_CASE("a goodbye waits for the disk, but only for a second") {
  Party party(2, {});
  party.play_to(30);
  party.network.is_disk_stalled = true;
  party.network[1].client.leave(party.network.now);
  party.network.run_for(900ms);
  CHECK(party.network[1].client.phase() == Phase::leaving);
  CHECK(party.network[0].client.checked() > 70);
  party.network.run_for(200ms);
  CHECK(party.network[1].client.phase() == Phase::done);
}

TEST_CASE("what a client records is in the match, however it goes") {
  Party party(2, {.round_trip = 200ms});
  party.play_to(60);
  Machine& goer = party.network[1];
  const bool leaves = GENERATE(false, true);
  leaves ? goer.client.leave(party.network.now) : goer.partition(12s);
  const std::size_t confirmed = goer.player->confirmed.size();
  REQUIRE(party.network.finish_at(200, 30s));
  const protocol::Match match = protocol::read_match(party.network.recording());
  CHECK(goer.client.checked() < match.drop_frames[1]);
  CHECK(goer.client.checked() >= (leaves ? confirmed : 50));
}

TEST_CASE("a client whose connection is replaced by its own late Hello dials again") {
  Party party(2, {});
  party.play_to(30);
  wire::ServerMessage message;
  message.mutable_goodbye()->set_reason(wire::Goodbye::REPLACED);
  party.network[1].client.on_bytes(protocol::framed(message), party.network.now);
  party.finish_at(90);
}

TEST_CASE("four players' pads travel in fewer datagrams than one for each listener") {
  Party party(4, {.round_trip = 20ms});
  party.play_to(60);
  const server::Metrics before = party.network.server.metrics();
  party.play_to(260);
  const server::Metrics& after = party.network.server.metrics();
  CHECK(after.datagrams_sent - before.datagrams_sent <
        (after.datagrams_received - before.datagrams_received) * 3 * 3 / 4);
}

TEST_CASE("a recording is never more than a second behind") {
  Party party(2, {});
  for (std::uint32_t frame = 61; frame < 200; frame += 7) {
    party.play_to(frame);
    CHECK(protocol::read_match(party.network.recording()).frames.size() + 60 > frame);
  }
}

TEST_CASE("one seed gives one history") {
  const auto history = [] {
    Party party(3, {.round_trip = 90ms, .jitter = 30ms, .loss_percent = 20});
    party.finish_at(60);
    return std::pair(party.network.now, party.network.server.metrics().datagrams_sent);
  };
  CHECK(history() == history());
}

}  // namespace
}  // namespace framelock::testing
