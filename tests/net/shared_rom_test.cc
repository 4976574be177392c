// Looking a room up, and the ROM that its host shares.

#include "tests/net/full_room.h"
#include "tests/net/server_fixture.h"

namespace framelock::testing {
namespace {

constexpr Conditions fast_path{.round_trip = 80ms, .bits_per_second = 50'000'000, .lanes = 3};
constexpr Conditions slow_path{.round_trip = 80ms, .bits_per_second = 1'000'000, .lanes = 0};

struct Sharing {
  Sharing(std::size_t bytes, const Conditions& conditions) : rom(some_bytes(bytes)) {
    client::Host request = rom_room();
    request.player_count = 2;
    request.startup = "how to start";
    request.shared_rom = rom;
    network.seat_one(request, conditions, {});
  }

  client::RoomLookup& download(const Conditions& conditions) {
    client::RoomLookup& lookup = network.look_up(conditions).lookup;
    lookup.download();
    return lookup;
  }

  void upload_to(double share) {
    REQUIRE(network.run_until([&] { return network[0].client.rom_progress() >= share; }, 1min));
  }

  // The clock is fake, so the time is exact.
  void expect_whole(const client::RoomLookup& lookup, Time most) {
    network.run_until([&] { return lookup.is_over(); }, most);
    INFO(lookup.failure());
    CHECK(lookup.phase() == Phase::done);
    CHECK((lookup.rom() == rom));
  }

  std::vector<std::uint8_t> rom;
  Network network;
};

TEST_CASE("a lookup learns the ROM and how to start it, and takes no seat") {
  Sharing room(GENERATE(0, 5000), fast_path);
  client::RoomLookup& lookup = room.network.look_up(fast_path).lookup;
  room.network.run_for(30s);
  REQUIRE(lookup.phase() == Phase::seated);
  CHECK(lookup.rom_identity().value().digest == fake_rom().digest);
  CHECK(lookup.startup() == "how to start");
  CHECK(lookup.is_rom_shared() == !room.rom.empty());
  CHECK_FALSE(lookup.seats()[1].is_taken);
  CHECK(lookup.rom().empty());

  lookup.download();
  room.network.run_for(1s);
  CHECK(lookup.failure_reason() == (room.rom.empty() ? "not_shared" : ""));
  CHECK(lookup.rom() == room.rom);
  CHECK(room.network.server.metrics().lookups == 0);
}

TEST_CASE("a ROM travels at the path's speed, and is downloaded while it arrives") {
  // 4 MiB take 0.7 s at 50 Mbit/s, and TCP needs about as long to reach that speed.
  Sharing room(4 << 20, fast_path);
  const client::RoomLookup& lookup = room.download(fast_path);
  room.upload_to(0.9);
  CHECK(lookup.rom_progress() > 0);
  room.expect_whole(lookup, 1s);
  CHECK(room.network.now - 1h < 2500ms);
}

TEST_CASE("a slow upload fills its link, and holds up the host's pads only a little") {
  // The ROM alone takes 8.4 s. Headers and the game need about a quarter of the link.
  Sharing room(1 << 20, slow_path);
  const client::Client& host = room.network[0].client;
  room.network.seat_one(room.network.next_guest(), {}, {});
  room.upload_to(0.5);
  CHECK(host.ping_ms() < 80 + 100);
  room.upload_to(1);
  CHECK(room.network.now - 1h < 12s);
  CHECK(host.checked() > 450);
  room.expect_whole(room.download(slow_path), 10s);
  CHECK(room.network.server.metrics().resumes == 0);
}

TEST_CASE("an upload goes on from where it was cut") {
  Sharing room(300'001, slow_path);
  const client::RoomLookup& lookup = room.download(fast_path);
  room.upload_to(0.7);
  Machine& host = room.network[0];
  SECTION("by a broken connection") { host.reset_connection(); }
  SECTION("by a frozen page") {
    host.freeze(170s);
    room.network.run_for(170s);
  }
  SECTION("by a reload") {
    host.kill();
    room.network.restart(host);
  }
  room.expect_whole(lookup, 2s);  // all of it would take 2.4 s
}

TEST_CASE("a download goes on from where it was cut") {
  Sharing room(300'001, fast_path);
  const client::RoomLookup& lookup = room.download(slow_path);
  REQUIRE(room.network.run_until([&] { return lookup.rom_progress() > 0.7; }, 10s));
  SECTION("by a broken connection") { room.network.lookups[0].reset_connection(); }
  SECTION("by a change of network") {
    room.network.lookups[0].change_address();
    room.network.run_for(6s);
  }
  room.expect_whole(lookup, 2s);
}

TEST_CASE("a download that can no longer finish is told so, and the memory is freed") {
  Sharing room(300'000, slow_path);
  const client::RoomLookup& lookup = room.download(fast_path);
  room.upload_to(0.5);
  std::string reason = "not_shared";
  SECTION("the room closes") {
    room.network[0].client.leave(room.network.now);
    reason = "room_closed";
  }
  SECTION("the host comes back without the ROM") {
    client::Join request = room.network.next_guest();
    request.ticket = room.network[0].client.ticket();
    room.network.seat_one(request, fast_path, {});
  }
  room.network.run_for(1s);
  CHECK(lookup.failure_reason() == reason);
  CHECK(room.network.server.metrics().shared_rom_bytes == 0);
}

}  // namespace
}  // namespace framelock::testing

namespace framelock::server {
namespace {

using Catch::Contains;

wire::ClientMessage share_message(std::uint64_t bytes) {
  wire::ClientMessage message = open_rom_message();
  message.mutable_hello()->set_shared_rom_bytes(bytes);
  return message;
}

wire::ClientMessage chunk_message(std::size_t bytes) {
  wire::ClientMessage message;
  message.mutable_rom_chunk()->mutable_rom()->resize(bytes);
  return message;
}

wire::ClientMessage look_up_message(const std::string& code) {
  wire::ClientMessage message = hello();
  message.mutable_hello()->set_look_up(code);
  return message;
}

wire::ClientMessage download_message(std::uint32_t from = 0) {
  wire::ClientMessage message;
  message.mutable_download()->set_from(from);
  return message;
}

TEST_CASE_METHOD(ServerFixture, "a ROM over 32 MiB or a startup over 256 KiB is refused at once") {
  CHECK_THAT(last_words(say(connect(), share_message((32 << 20) + 1))), Contains("at most 32 MiB"));
  wire::ClientMessage message = share_message(32 << 20);
  message.mutable_hello()->mutable_open()->mutable_startup()->resize(256 << 10);
  CHECK_FALSE(fate(say(connect(), message)));
  message.mutable_hello()->mutable_open()->mutable_startup()->push_back('x');
  CHECK(fate(say(connect(), message)) == Goodbye::TOO_LARGE);
}

TEST_CASE_METHOD(ServerFixture, "shared ROMs have 256 MiB, of which one address gets a quarter") {
  for (std::uint8_t from = 1; from <= 4; ++from) {
    CHECK_FALSE(fate(say(connect(from), share_message(32 << 20))));
    CHECK_FALSE(fate(say(connect(from), share_message(32 << 20))));
    CHECK_THAT(last_words(say(connect(from), share_message(1))),
               Contains(from < 4 ? "this address" : "no space") && Contains("without sharing"));
  }
  CHECK(fate(say(connect(5), share_message(1))) == Goodbye::SERVER_FULL);
  CHECK_FALSE(fate(say(connect(5), share_message(0))));
  wait(11s);
  CHECK_FALSE(fate(say(connect(5), share_message(1))));
}

TEST_CASE_METHOD(ServerFixture, "startups count in the memory of rooms") {
  wire::ClientMessage message = open_rom_message();
  message.mutable_hello()->mutable_open()->mutable_startup()->resize(256 << 10);
  for (int room = 0; room < 256; ++room) say(connect(static_cast<std::uint8_t>(room)), message);
  CHECK(closed == std::set<ConnectionId>{256});
}

TEST_CASE_METHOD(ServerFixture, "startups that nobody reads share a bounded memory") {
  wire::ClientMessage message = open_rom_message();
  message.mutable_hello()->mutable_open()->mutable_startup()->resize(256 << 10);
  std::array<wire::ClientMessage, 9> greetings;
  for (wire::ClientMessage& greeting : greetings) {
    greeting = look_up_message(welcome(say(connect(), message)).code());
  }
  backlog = max_backlog_bytes + (256 << 10);
  const auto look_up = [&](std::size_t count) {
    return say(connect(static_cast<std::uint8_t>(count)), greetings[count % greetings.size()]);
  };
  for (std::size_t count = 0; count < 256; ++count) look_up(count);
  CHECK(closed.empty());
  CHECK(fate(look_up(256)) == Goodbye::SERVER_FULL);
  server.on_disconnected(last_id - 1);
  CHECK_FALSE(fate(look_up(257)));
}

TEST_CASE_METHOD(ServerFixture, "an upload is free of the rate of messages, but not of its size") {
  const ConnectionId host = say(connect(), share_message(1200 * 4096 + 1));
  for (int chunk = 0; chunk < 1200; ++chunk) say(host, chunk_message(4096));
  REQUIRE_FALSE(fate(host));
  SECTION("too much") { say(host, chunk_message(2)); }
  SECTION("too little") { say(host, chunk_message(0)); }
  SECTION("more after the end") { say(say(host, chunk_message(1)), chunk_message(0)); }
  CHECK(fate(host) == Goodbye::GARBAGE);
}

TEST_CASE_METHOD(ServerFixture, "only the host can upload") {
  const ConnectionId host = say(connect(), share_message(100));
  wire::ClientMessage message = share_message(100);
  message.mutable_hello()->set_join(welcome(host).code());
  if (GENERATE(false, true)) message = look_up_message(welcome(host).code());
  CHECK(fate(say(say(connect(2), message), chunk_message(100))) == Goodbye::GARBAGE);
  CHECK_FALSE(fate(host));
}

TEST_CASE_METHOD(ServerFixture,
                 "an upload that stalls for 190 s is dropped, and its room goes on") {
  const ConnectionId host = say(say(connect(), share_message(10'000)), chunk_message(4096));
  for (int second = 0; second <= 190; second += 5) {
    CHECK(server.metrics().shared_rom_bytes == 10'000);
    say(host, sync_message());
    wait(5s);
  }
  CHECK(server.metrics().shared_rom_bytes == 0);
  CHECK_FALSE(fate(say(host, chunk_message(4096))));
}

TEST_CASE_METHOD(ServerFixture, "a download waits for a connection that is backed up") {
  const ConnectionId host = say(say(connect(), share_message(4096)), chunk_message(4096));
  const wire::ClientMessage greeting = look_up_message(welcome(host).code());
  CHECK(fate(say(say(connect(), greeting), download_message(4097))) == Goodbye::GARBAGE);

  const ConnectionId lookup = say(connect(), greeting);
  backlog = 128 << 10;
  CHECK_FALSE(fate(say(lookup, download_message())));
  CHECK(server.metrics().rom_bytes_sent == 0);
  backlog = 0;
  wire::ClientMessage seen;
  seen.mutable_seen();
  say(lookup, seen);
  CHECK(server.metrics().rom_bytes_sent == 4096);
  CHECK(fate(say(lookup, download_message())) == Goodbye::GARBAGE);
}

TEST_CASE_METHOD(Table, "lookups fall under the limit on wrong codes, and a room has 32") {
  for (int guess = 0; guess < 10; ++guess) {
    CHECK(fate(say(connect(9), look_up_message("000000000000"))) == Goodbye::NO_SUCH_ROOM);
  }
  const wire::ClientMessage message = look_up_message(welcome(host).code());
  CHECK(fate(say(connect(9), message)) == Goodbye::TOO_MANY_GUESSES);
  for (int count = 0; count < 32; ++count) CHECK_FALSE(fate(say(connect(5), message)));
  CHECK_FALSE(welcome(last_id).has_ticket());
  CHECK(fate(say(connect(5), message)) == Goodbye::SERVER_FULL);
}

}  // namespace
}  // namespace framelock::server
