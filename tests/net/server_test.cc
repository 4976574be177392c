// The server's guards.

#include "net/server/simulation.h"
#include "tests/net/server_fixture.h"

namespace framelock::server {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(ServerFixture, "a room is refused unless its pack and terms are valid") {
  CHECK(fate(say(connect(), open_message(1))) == Goodbye::BAD_ROOM);
  CHECK(fate(say(connect(), open_message(5))) == Goodbye::BAD_ROOM);
  wire::ClientMessage message = open_message();
  message.mutable_hello()->mutable_open()->set_input_delay(11);
  CHECK(fate(say(connect(), message)) == Goodbye::BAD_ROOM);
  message = open_message();
  message.mutable_hello()->mutable_open()->mutable_pack()->back() ^= 1;
  CHECK(last_words(say(connect(), message)) == "the pack is damaged");
  CHECK(server.metrics().rooms == 0);
}

TEST_CASE_METHOD(ServerFixture,
                 "a client that lacks the platformer model is refused from its room by name") {
  wire::ClientMessage open = open_message();
  open.mutable_hello()->set_platformer_state_version(sim::platformer_state_version);
  const ConnectionId plain_host = say(connect(), open);
  CHECK_FALSE(fate(join(welcome(plain_host).code())));

  open.mutable_hello()->mutable_open()->set_pack(testing::pack_of(testing::arena("platformer")));
  const ConnectionId host = say(connect(), open);
  const ConnectionId guest = join(welcome(host).code());
  CHECK(fate(guest) == Goodbye::VERSION);
  CHECK_THAT(last_words(guest), Contains("the room plays the platformer model"));
  CHECK_FALSE(fate(host));
}

TEST_CASE_METHOD(ServerFixture, "another version is told both versions, and to upgrade") {
  const std::uint32_t version = GENERATE(1, 2, 99);
  wire::ClientMessage message = open_message();
  message.mutable_hello()->set_protocol_version(version);
  CHECK_THAT(last_words(say(connect(), message)), Contains("protocol " + std::to_string(version)) &&
                                                      Contains("server has 3") &&
                                                      Contains("upgrade framelock at both ends"));
}

TEST_CASE("the goodbye to an unencrypted client has the numbers that it knows") {
  const std::string bytes = goodbye_to_unencrypted_client();
  const auto length_of_last = [&](std::size_t skipped) {
    return static_cast<char>(bytes.size() - skipped);
  };
  CHECK(bytes.substr(0, 7) == std::string{length_of_last(1), 0x0A, length_of_last(3), 0x08, 0x01,
                                          0x12, length_of_last(7)});
  CHECK_THAT(bytes, Contains("upgrade"));
}

TEST_CASE_METHOD(ServerFixture, "wrong guesses are limited by address, and never reach the log") {
  const std::string code = welcome(say(connect(), open_message(4))).code();
  for (int guess = 0; guess < 10; ++guess) {
    CHECK(fate(join("../x\n\x1B[2Jforged", 9)) == Goodbye::NO_SUCH_ROOM);
  }
  CHECK(fate(join(code, 9)) == Goodbye::TOO_MANY_GUESSES);
  CHECK_FALSE(fate(join(code, 8)));
  wait(1s);
  CHECK_FALSE(fate(join(code, 9)));
  CHECK_THAT(logged, !Contains("forged") && !Contains(code));
}

TEST_CASE_METHOD(ServerFixture,
                 "a seat given up in the lobby goes to the next, and the host's closes it") {
  wire::ClientMessage leave;
  leave.mutable_leave();
  const ConnectionId host = say(connect(), open_message());
  const std::string code = welcome(host).code();
  const ConnectionId first = join(code);
  CHECK(fate(join(code, 2)) == Goodbye::ROOM_FULL);
  say(first, leave);
  const ConnectionId second = join(code);
  CHECK(welcome(second).seat() == 1);
  CHECK(welcome(second).pack() == testing::pack_of(testing::arena()));
  say(host, leave);
  CHECK(last_words(second) == "the host has gone");
  CHECK(fate(join(code)) == Goodbye::NO_SUCH_ROOM);
}

TEST_CASE_METHOD(ServerFixture, "a room that never fills is closed") {
  const ConnectionId host = say(connect(), open_message());
  for (int second = 0; second <= 15 * 60 && !fate(host); second += 5) {
    say(host, sync_message());
    wait(5s);
  }
  CHECK(fate(host) == Goodbye::ROOM_CLOSED);
  CHECK(server.metrics().rooms == 0);
}

TEST_CASE("rooms and connections are limited, and silent connections give way to players") {
  ServerFixture fixture({.rooms = 1, .connections = 3, .per_address = 2});
  const ConnectionId host = fixture.say(fixture.connect(1), open_message(4));
  CHECK(fixture.fate(fixture.say(fixture.connect(2), open_message())) == Goodbye::SERVER_FULL);
  const std::string code = fixture.welcome(host).code();
  const ConnectionId silent = fixture.connect(1);
  CHECK_FALSE(fixture.fate(fixture.join(code, 1)));
  CHECK(fixture.fate(silent) == Goodbye::SERVER_FULL);
  CHECK_THAT(fixture.last_words(fixture.connect(1)), Contains("from this address"));
  CHECK_FALSE(fixture.fate(fixture.join(code, 2)));
  CHECK(fixture.fate(fixture.connect(3)) == Goodbye::SERVER_FULL);
  CHECK_FALSE(fixture.fate(host));
}

TEST_CASE("a proxy's connections count against the addresses that it forwards") {
  ServerFixture fixture({.per_address = 1});
  Server& server = fixture.server;
  for (ConnectionId id = 1; id <= 3; ++id) {
    server.on_connected(id, {.ip = {1}, .is_proxy = true}, fixture.now);
  }
  CHECK(server.on_request(1, peer(7), fixture.now));
  fixture.say(1, open_message());
  CHECK(server.on_request(2, peer(8), fixture.now));
  CHECK_FALSE(server.on_request(3, peer(7), fixture.now));
  CHECK(fixture.closed == std::set<ConnectionId>{3});
}

TEST_CASE_METHOD(ServerFixture, "an address makes 1,000 requests at once, and then 20 a second") {
  const ConnectionId id = connect();
  const auto answered_of = [&](int count) {
    int answered = 0;
    while (count-- > 0) answered += server.on_request(id, peer(1), now) ? 1 : 0;
    return answered;
  };
  CHECK(answered_of(1001) == 1000);
  CHECK(server.on_request(connect(2), peer(2), now));
  wait(1s);
  CHECK(answered_of(21) == 20);
}

TEST_CASE_METHOD(ServerFixture, "a connection that only makes requests idles out with no warning") {
  const ConnectionId id = connect();
  wait(9s);
  CHECK(server.on_request(id, peer(1), now));
  wait(9s);
  CHECK_FALSE(fate(id));
  wait(2s);
  CHECK(fate(id) == Goodbye::IDLE);
  CHECK(logged.empty());
}

TEST_CASE_METHOD(ServerFixture, "a message that trickles in for ever counts as silence") {
  const ConnectionId id = connect();
  for (int second = 0; second < 11; ++second) {
    CHECK_FALSE(fate(id));
    server.on_bytes(id, "\x7F", now);
    wait(1s);
  }
  CHECK(fate(id) == Goodbye::IDLE);
}

TEST_CASE_METHOD(ServerFixture, "unfinished uploads share a bounded memory") {
  const std::string most_of_a_megabyte = "\xC0\x84\x3D" + std::string(999'999, 'x');
  for (std::uint8_t from = 1; from <= 68; ++from)
    server.on_bytes(connect(from), most_of_a_megabyte, now);
  CHECK(closed == std::set<ConnectionId>{68});
}

TEST_CASE_METHOD(ServerFixture, "random bytes never get a seat or an answer by datagram") {
  for (int round = 0; round < 500; ++round) {
    const std::string bytes = random(static_cast<std::size_t>(round % 60));
    server.on_bytes(connect(), bytes, now);
    server.on_datagram(peer(1), bytes, now);
    server.flush(now);
  }
  CHECK(server.metrics().rooms == 0);
  CHECK(datagrams == 0);
  CHECK(std::ranges::count(logged, '\n') <= 100);
}

TEST_CASE_METHOD(Table, "each kind of abuse closes that one connection with its reason") {
  Goodbye::Reason reason = Goodbye::BAD_INPUT;
  SECTION("changing a pad") {
    say(guest, sync_message(0, {1, 2}));
    say(guest, sync_message(1, {3}));
    CHECK(guest_pads() == std::vector<std::uint32_t>{1, 2});
  }
  SECTION("skipping a frame") { say(guest, sync_message(1, {1})); }
  SECTION("a frame number that overflows") { say(guest, sync_message(UINT32_MAX, {1, 1})); }
  SECTION("an eleventh button") { say(guest, sync_message(0, {1024})); }
  SECTION("running ahead") {
    CHECK_FALSE(fate(say(guest, sync_message(0, std::vector<std::uint32_t>(60)))));
    wait(5s);
    say(guest, sync_message(60, {0}));
  }
  SECTION("claiming pads that were never sent") {
    wire::ClientMessage message = sync_message();
    message.mutable_sync()->set_heard(0, 1);
    say(guest, message);
  }
  SECTION("a flood") {
    reason = Goodbye::TOO_FAST;
    for (int i = 0; i < 1000; ++i) say(guest, sync_message());
  }
  SECTION("a large message") {
    reason = Goodbye::TOO_LARGE;
    say(guest, sync_message(0, std::vector<std::uint32_t>(1200)));
  }
  SECTION("a second hello") {
    reason = Goodbye::GARBAGE;
    say(guest, hello());
  }
  SECTION("not reading") {
    reason = Goodbye::SLOW_READER;
    backlog = 70'000;
    say(guest, sync_message());
  }
  CHECK(fate(guest) == reason);
  CHECK_FALSE(fate(host));
}

TEST_CASE_METHOD(Table, "a datagram needs the seat's token, from the seat's address") {
  wire::Ticket forged = welcome(guest).ticket();
  forged.mutable_token()->back() ^= 1;
  shout(peer(2), forged, sync_message(0, {5}));
  forged.clear_token();
  shout(peer(2), forged, sync_message(0, {5}));
  shout(peer(3), welcome(guest).ticket(), sync_message(0, {5}));
  shout(peer(2), welcome(host).ticket(), sync_message(0, {5}));
  CHECK(guest_pads().empty());
  CHECK(datagrams == 0);

  wait(100ms);
  shout(peer(2), welcome(guest).ticket(), sync_message(0, {6}));
  CHECK(guest_pads() == std::vector<std::uint32_t>{6});
  CHECK(datagrams == 1);
}

TEST_CASE_METHOD(Table, "only the token resumes a seat") {
  wire::ClientMessage message = hello();
  *message.mutable_hello()->mutable_resume() = welcome(guest).ticket();
  wire::ClientMessage forged = message;
  forged.mutable_hello()->mutable_resume()->mutable_token()->front() ^= 1;
  CHECK(fate(say(connect(), forged)) == Goodbye::DROPPED);
  CHECK_FALSE(fate(guest));
  CHECK(welcome(say(connect(7), message)).seat() == 1);
  CHECK(fate(guest) == Goodbye::REPLACED);
}

TEST_CASE_METHOD(Table,
                 "a Hello that was overtaken does not take the seat from a newer connection") {
  wire::ClientMessage message = hello();
  *message.mutable_hello()->mutable_resume() = welcome(guest).ticket();
  const ConnectionId abandoned = connect(2);
  const ConnectionId live = say(connect(2), message);
  CHECK(fate(say(abandoned, message)) == Goodbye::IDLE);
  CHECK_FALSE(fate(live));
}

TEST_CASE_METHOD(Table, "a seat whose connection has closed goes only to its own address") {
  const std::string code = welcome(host).code();
  server.on_disconnected(guest);
  wait(300ms);
  CHECK(fate(join(code, 3)) == Goodbye::ROOM_FULL);
  CHECK(welcome(join(code, 2)).is_retaken());
  wire::ClientMessage message = hello();
  *message.mutable_hello()->mutable_resume() = welcome(guest).ticket();
  CHECK(fate(say(connect(2), message)) == Goodbye::DROPPED);
}

TEST_CASE_METHOD(Table, "a restarted player gets the seat in whatever order the packets come") {
  enum class Event : std::uint8_t { hang_up, datagram, hello };
  std::array order{Event::hang_up, Event::datagram, Event::hello};
  const int permutation = GENERATE(range(0, 6));
  for (int step = 0; step < permutation; ++step) std::ranges::next_permutation(order);
  const Time gap = GENERATE(0ms, 1000ms);
  CAPTURE(permutation, gap.count());

  ConnectionId again = 0;
  for (const Event event : order) {
    if (event == Event::hang_up) server.on_disconnected(guest);
    if (event == Event::datagram) shout(peer(2), welcome(guest).ticket(), sync_message());
    if (event == Event::hello) again = join(welcome(host).code(), 2);
    wait(gap);
  }
  wait(300ms);
  CHECK_FALSE(fate(again));
  CHECK(welcome(again).is_retaken());
}

TEST_CASE_METHOD(Table, "a seat whose connection the server closed can be taken again") {
  backlog = max_backlog_bytes * 100;
  say(guest, sync_message());
  REQUIRE(fate(guest) == Goodbye::SLOW_READER);
  backlog = 0;
  wait(300ms);
  CHECK(welcome(join(welcome(host).code(), 2)).is_retaken());
}

TEST_CASE_METHOD(Table, "a newcomer does not get the seat of a live player at the same address") {
  const bool is_reconnecting = GENERATE(false, true);
  if (is_reconnecting) server.on_disconnected(guest);
  const ConnectionId newcomer = join(welcome(host).code(), 2);
  for (Time waited{}; waited < rejoin_wait; waited += tick_interval) {
    REQUIRE_FALSE(inbox.contains(newcomer));
    wait(tick_interval);
    shout(peer(2), welcome(guest).ticket(), sync_message());
  }
  CHECK(fate(newcomer) == Goodbye::ROOM_FULL);
}

TEST_CASE_METHOD(ServerFixture, "a player who restarts in the lobby does not take a second seat") {
  const ConnectionId host = say(connect(1), open_message(3));
  server.on_disconnected(join(welcome(host).code(), 2));
  const ConnectionId again = join(welcome(host).code(), 2);
  wait(300ms);
  CHECK(welcome(again).seat() == 1);
  CHECK(welcome(join(welcome(host).code(), 2)).seat() == 2);
}

TEST_CASE_METHOD(Table, "a newcomer who stops waiting leaves the seat to the next") {
  const ConnectionId first = join(welcome(host).code(), 2);
  SECTION("by hanging up") { server.on_disconnected(first); }
  SECTION("by speaking out of turn") {
    CHECK(fate(say(first, open_message())) == Goodbye::GARBAGE);
  }
  const ConnectionId second = join(welcome(host).code(), 2);
  server.on_disconnected(guest);
  wait(300ms);
  CHECK(welcome(second).is_retaken());
}

TEST_CASE_METHOD(Table, "a newcomer who is waiting is told when the room closes") {
  const ConnectionId newcomer = join(welcome(host).code(), 2);
  wire::ClientMessage leave;
  leave.mutable_leave();
  say(guest, leave);
  say(host, leave);
  CHECK(last_words(newcomer) == "the players have gone");
}

TEST_CASE_METHOD(Table, "a seat that is catching up may hold the game for 2 minutes") {
  server.on_disconnected(guest);
  wait(300ms);
  ConnectionId again = join(welcome(host).code(), 2);
  int asks_again_at = -1;
  SECTION("on one connection") {}
  SECTION("however often it asks to be briefed") { asks_again_at = 100; }
  wire::ClientMessage message = sync_message();
  message.mutable_sync()->set_is_catching_up(true);
  for (int second = 0; second < 135; ++second) {
    if (second == asks_again_at) {
      wire::ClientMessage resume = hello();
      *resume.mutable_hello()->mutable_resume() = welcome(again).ticket();
      resume.mutable_hello()->set_needs_briefing(true);
      again = say(connect(2), resume);
    }
    CHECK_FALSE(fate(again));
    say(host, sync_message(0, {0}));
    say(again, message);
    wait(1s);
  }
  CHECK(fate(again) == Goodbye::DROPPED);
}

TEST_CASE_METHOD(Table, "a room has 16 watchers, who can send no pads") {
  wire::ClientMessage message = hello();
  message.mutable_hello()->set_watch(welcome(host).code());
  for (int count = 0; count < 16; ++count) CHECK_FALSE(fate(say(connect(5), message)));
  const ConnectionId watcher = last_id;
  CHECK_THAT(last_words(say(connect(5), message)), Contains("limit of 16 watchers"));
  CHECK_FALSE(welcome(watcher).has_ticket());
  CHECK(fate(say(watcher, sync_message(0, {1}))) == Goodbye::GARBAGE);
  CHECK(guest_pads().empty());
  CHECK_FALSE(fate(say(connect(5), message)));
}

TEST_CASE_METHOD(ServerFixture, "save RAM past the largest chip is refused") {
  wire::ClientMessage message = open_rom_message();
  message.mutable_hello()->set_save(std::string(131'088, 's'));
  const std::string code = welcome(say(connect(), message)).code();
  message.mutable_hello()->mutable_save()->push_back('s');
  CHECK(fate(say(connect(), message)) == Goodbye::TOO_LARGE);
  message.mutable_hello()->set_join(code);
  CHECK_THAT(last_words(say(connect(), message)), Contains("at most 128 KiB"));
}

TEST_CASE_METHOD(ServerFixture, "a host whom its own room would refuse leaves no room behind") {
  wire::ClientMessage message = open_rom_message();
  message.mutable_hello()->set_name("a\nb");
  CHECK(fate(say(connect(), message)) == Goodbye::BAD_NAME);
  CHECK(server.metrics().rooms == 0);
}

TEST_CASE_METHOD(Table, "a watcher who never takes a game's end keeps a closed room for 30 s") {
  wire::ClientMessage message = hello();
  message.mutable_hello()->set_watch(welcome(host).code());
  const ConnectionId watcher = say(connect(5), message);
  message.mutable_leave();
  say(host, message);
  say(guest, message);
  message.mutable_seen();
  for (int second = 0; second <= 30; ++second) {
    CHECK_FALSE(fate(say(watcher, message)));
    wait(1s);
  }
  CHECK(fate(watcher) == Goodbye::SLOW_READER);
  CHECK(server.metrics().rooms == 0);
}

TEST_CASE("input histories past their memory keep their header and their end") {
  std::uint64_t memory = max_history_memory - 40'000;
  {
    InputHistory history("header", memory);
    history.append(std::string(40'000, 'a'));
    history.append("b");
    CHECK(history.is_whole());
    history.append("c");
    CHECK_FALSE(history.is_whole());
    CHECK(memory < max_history_memory);
    CHECK(history.from(0) == "header");
    CHECK(history.from(6).empty());
    CHECK(history.from(40'005) == "abc");
  }
  CHECK(memory == max_history_memory - 40'000);
}

TEST_CASE_METHOD(Table, "a wrong hash is reported even if its state is withheld") {
  say(host, sync_message(0, {0}));
  wire::ClientMessage message = sync_message(0, {0});
  message.mutable_sync()->add_hashes(1234);
  say(guest, message);
  wait(6s);
  CHECK_THAT(logged, Contains("desync at frame 1 on player 2's console, which did not show"));
  CHECK(fate(guest) == Goodbye::DESYNC);
}

TEST_CASE("a desync report spells values as a trace does, even impossible ones") {
  const formats::OwnedPack game = testing::arena("friction");
  const sim::Engine engine(game.rules());
  const sim::World truth{.frame = 31, .player_count = 2};
  const auto report = [&](const sim::World& theirs) {
    return describe_desync(truth, {reinterpret_cast<const char*>(&theirs), sizeof theirs}, 0,
                           engine);
  };
  sim::World theirs = truth;
  theirs.players[1].vx = -384;
  CHECK(
      report(theirs) ==
      "desync at frame 31 on player 1's console: player 2's vx is -1.5 there and 0 on the server");
  theirs = truth;
  theirs.players[0].status = sim::Status{200};
  CHECK_THAT(report(theirs), Contains("status is 200 there and playing on the server"));
}

}  // namespace
}  // namespace framelock::server
