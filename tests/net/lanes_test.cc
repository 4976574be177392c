// A browser's stand-in for UDP.

#include "net/client/lanes.h"

#include "tests/net/full_room.h"
#include "tests/net/server_fixture.h"

namespace framelock::testing {
namespace {

Conditions browser_at(Time round_trip, int loss_percent = 0) {
  return {
      .round_trip = round_trip, .loss_percent = loss_percent, .lanes = client::Lanes::usual_count};
}

TEST_CASE("at 80 ms with 2% loss, lanes stall on under 1% of frames and one WebSocket on more") {
  const client::Host host = GENERATE(pack_room(), rom_room());
  const auto waits_with = [&](std::size_t lanes) {
    FullRoom room(host, 4, {.round_trip = 80ms, .loss_percent = 2, .lanes = lanes});
    room.play_to(1500);
    const Machine& machine = room.network[0];
    CHECK((machine.netplay ? machine.netplay->plan().input_delay
                           : machine.client.table().terms.input_delay) <= (lanes > 0 ? 4 : 10));
    const std::uint32_t waits = room.stats(0).stalls + room.stats(0).rests;
    room.finish_at(1550);
    return waits;
  };
  CHECK(waits_with(client::Lanes::usual_count) < 15);
  CHECK(waits_with(0) > 15);
}

TEST_CASE("a lane that breaks is replaced, and the game never notices") {
  FullRoom room(2, browser_at(40ms));
  room.play_to(60);
  REQUIRE(room.network.server.metrics().lanes == 6);
  room.network[1].reset_lane();
  CHECK(room.network[1].lanes->open_count() == 2);
  room.play_to(120);
  CHECK(room.network[1].lanes->open_count() == 3);
  CHECK(room.stats(0).stalls == 0);
  CHECK(room.network.server.metrics().resumes == 0);
  room.finish_at(130);
  CHECK(room.network.server.metrics().lanes == 0);
  CHECK_THAT(room.network.logged, !Contains("closed connection"));
}

TEST_CASE("lanes carry the game while the stream is dialled again") {
  FullRoom room(2, browser_at(40ms));
  room.play_to(60);
  room.network[1].reset_connection();
  CHECK(room.network[1].client.is_reconnecting());
  room.play_to(120);
  CHECK_FALSE(room.network[1].client.is_reconnecting());
  CHECK(room.stats(0).stalls == 0);
}

TEST_CASE("a browser that changes network keeps its seat, and gets new lanes") {
  FullRoom room(GENERATE(pack_room(), rom_room()), 2, browser_at(40ms));
  room.play_to(60);
  room.network[1].change_address();
  room.play_to(200);
  CHECK(room.network[1].lanes->open_count() == 3);
  room.finish_at(220);
}

TEST_CASE("play goes on where the server has no space for lanes, which are seldom tried") {
  Network network(1, {.per_address = 2});
  network.seat(pack_room(), {browser_at(40ms), browser_at(40ms)}, {});
  REQUIRE(network.finish_at(1200, 25s));
  CHECK(find_disagreement(network).empty());
  // With waits that double from 250 ms, each browser has under ten tries in these 20 s.
  CHECK(network.server.metrics().goodbyes.at("server_full") < 2 * 10);
}

// The test plays the browser, which opens a socket only when told to.
struct Browser : client::WebSockets {
  Browser() {
    lanes.report_to(client);
    lanes.on_open(1, now);
    wire::ServerMessage message;
    message.mutable_welcome()->set_code("7Q4M0XKD2RTA");
    message.mutable_welcome()->set_player_count(2);
    message.mutable_welcome()->mutable_ticket()->set_token("secret");
    lanes.on_message(1, protocol::framed(message), now);
  }

  void open(client::SocketId id) override { calls += " open " + std::to_string(id); }
  void close(client::SocketId id) override { calls += " close " + std::to_string(id); }
  void send(client::SocketId id, std::string_view /*bytes*/) override { ++sent[id]; }

  std::string run(int frames) {
    calls.clear();
    for (; frames > 0; --frames) {
      client.update(now += protocol::frame_time);
      lanes.update(now);
    }
    return calls;
  }

  Time now = 1h;
  std::string calls;
  std::map<client::SocketId, int> sent;
  client::Lanes lanes{*this};
  client::Client client{lanes, rom_room(), now};
};

TEST_CASE_METHOD(Browser, "lanes open one at a time, and then take turns") {
  CHECK(run(10) == " open 2");
  lanes.on_open(2, now);
  CHECK(run(10) == " open 3");
  lanes.on_open(3, now);
  sent.clear();
  run(10);
  CHECK(sent[2] == 5);
  CHECK(sent[3] == 5);
}

TEST_CASE_METHOD(Browser, "the stream never waits behind a lane that is opening") {
  REQUIRE(run(1) == " open 2");
  lanes.on_close(1, now);
  CHECK(run(60) == " close 2 open 3");
}

TEST_CASE_METHOD(Browser, "nonsense on a lane closes only that lane") {
  run(1);
  lanes.on_open(2, now);
  lanes.on_message(2, "\xFF\xFF\xFF\xFF\xFF\xFF", now);
  CHECK_THAT(calls, Catch::EndsWith(" close 2"));
  CHECK(client.phase() == Phase::seated);
}

}  // namespace
}  // namespace framelock::testing

namespace framelock::server {
namespace {

wire::ClientMessage lane_message(const wire::Ticket& ticket) {
  wire::ClientMessage message = hello();
  *message.mutable_hello()->mutable_lane() = ticket;
  return message;
}

TEST_CASE_METHOD(Table, "a lane needs the seat's token, and carries nothing but Syncs") {
  wire::Ticket forged = welcome(guest).ticket();
  forged.mutable_token()->back() ^= 1;
  CHECK(fate(say(connect(2), lane_message(forged))) == Goodbye::DROPPED);

  const ConnectionId lane = say(connect(2), lane_message(welcome(guest).ticket()));
  say(lane, sync_message(0, {6}));
  CHECK(guest_pads() == std::vector<std::uint32_t>{6});
  CHECK(fate(say(lane, hello())) == Goodbye::GARBAGE);
  CHECK_FALSE(fate(guest));
}

TEST_CASE_METHOD(Table, "a seat's fifth lane replaces its most silent one") {
  std::vector<ConnectionId> lanes;
  for (int count = 0; count < 5; ++count) {
    if (count == 4) say(lanes[0], sync_message());
    lanes.push_back(say(connect(2), lane_message(welcome(guest).ticket())));
    wait(10ms);
  }
  CHECK(closed == std::set{lanes[1]});
}

TEST_CASE("lanes leave a quarter of the connections free, and give way to players") {
  ServerFixture fixture(GENERATE(Limits{.connections = 4}, Limits{.per_address = 4}));
  const ConnectionId host = fixture.say(fixture.connect(), open_message(4));
  const wire::ClientMessage message = lane_message(fixture.welcome(host).ticket());
  const ConnectionId first = fixture.say(fixture.connect(), message);
  const ConnectionId second = fixture.say(fixture.connect(), message);
  CHECK(fixture.closed.empty());
  CHECK(fixture.fate(fixture.say(fixture.connect(), message)) == Goodbye::SERVER_FULL);
  for (int guests = 0; guests < 3; ++guests) {
    CHECK_FALSE(fixture.fate(fixture.join(fixture.welcome(host).code())));
  }
  CHECK((fixture.fate(first) && fixture.fate(second)));
}

}  // namespace
}  // namespace framelock::server
