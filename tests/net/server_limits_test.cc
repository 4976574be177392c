// Limits of docs/server.md, each at its figure and just over.

#include "sim/tick.h"
#include "tests/net/server_fixture.h"

namespace framelock::server {
namespace {

using Catch::Contains;

// A game in which nobody presses a button.
struct Idlers : Table {
  // Both send so many more pads. `tell` adds what else they say, given the frames before these.
  void play(std::uint32_t count, const std::function<void(wire::Sync&, std::uint32_t)>& tell) {
    wire::ClientMessage message = sync_message(frames, std::vector<std::uint32_t>(count));
    tell(*message.mutable_sync(), frames);
    for (const ConnectionId id : {host, guest}) {
      inbox[id].clear();
      say(id, message);
    }
    frames += count;
  }

  static void admit_hearing(wire::Sync& sync, std::uint32_t before) {
    sync.set_heard(0, before);
    sync.set_heard(1, before);
  }

  // Sends every acknowledgement and hash that is due.
  void play_honestly(std::uint32_t count) {
    play(count, [&](wire::Sync& sync, std::uint32_t before) {
      admit_hearing(sync, before);
      sync.set_hashes_after(world.frame);
      while (world.frame < before) {
        sim::tick(world, game.rules(), {});
        sync.add_hashes(sim::hash(world));
      }
    });
  }

  formats::OwnedPack game = testing::arena();
  sim::World world = sim::start_world(game.rules(), 2);
  std::uint32_t frames = 0;
};

TEST_CASE_METHOD(ServerFixture, "a first message is refused by its length, before its body comes") {
  const auto announce = [&](std::string_view varint) {
    const ConnectionId id = connect();
    server.on_bytes(id, varint, now);
    return fate(id);
  };
  CHECK_FALSE(announce("\xC0\x94\x3F"));  // 1,034,816
  CHECK(announce("\xC1\x94\x3F") == Goodbye::TOO_LARGE);
  CHECK(announce("\xFF\xFF\xFF\xFF\x7F") == Goodbye::TOO_LARGE);
}

TEST_CASE_METHOD(ServerFixture, "one address hosts 64 rooms, even if it hangs up on each") {
  for (int room = 0; room < 64; ++room) server.on_disconnected(say(connect(), open_message()));
  CHECK(server.metrics().rooms == 64);
  CHECK_THAT(last_words(say(connect(), open_message())), Contains("this address already hosts"));
  CHECK_FALSE(fate(say(connect(2), open_message())));
  wait(11s);
  CHECK_FALSE(fate(say(connect(), open_message())));
}

TEST_CASE_METHOD(ServerFixture, "one address's rooms hold at most 16 MiB") {
  wire::ClientMessage message = open_rom_message();
  message.mutable_hello()->mutable_open()->mutable_startup()->resize(256 << 10);
  message.mutable_hello()->mutable_save()->resize(128 << 10);
  // 42 such rooms hold 15.75 MiB.
  for (int room = 0; room < 42; ++room) say(connect(), message);
  CHECK(closed.empty());
  CHECK_THAT(last_words(say(connect(), message)), Contains("this address already hosts"));
  CHECK_FALSE(fate(say(connect(2), message)));
}

TEST_CASE_METHOD(Table, "a seat's datagrams are ignored past a burst of 1,000 and 250 a second") {
  const auto ignored_of = [&](int count) {
    const std::uint64_t before = server.metrics().datagrams_ignored;
    while (count-- > 0) shout(peer(2), welcome(guest).ticket(), sync_message());
    return server.metrics().datagrams_ignored - before;
  };
  CHECK(ignored_of(1001) == 1);
  wait(1s);
  CHECK(ignored_of(251) == 1);
  CHECK_FALSE(fate(guest));
}

TEST_CASE_METHOD(Idlers, "pads run at most 120 frames ahead of those that are acknowledged") {
  const auto say_nothing = [](wire::Sync&, std::uint32_t) {};
  wait(5s);
  for (int round = 0; round < 2; ++round) play(60, say_nothing);
  CHECK_FALSE(fate(host));
  play(1, say_nothing);
  CHECK_THAT(last_words(host), Contains("too far ahead of the others"));
}

TEST_CASE_METHOD(Idlers, "pads run at most 180 frames ahead of the hashes") {
  wait(5s);
  for (int round = 0; round < 3; ++round) play(60, admit_hearing);
  CHECK_FALSE(fate(host));
  play(1, admit_hearing);
  CHECK_THAT(last_words(host), Contains("too far ahead of its hashes"));
}

TEST_CASE_METHOD(Idlers, "play runs at most twice as fast as real time, after a head start") {
  play_honestly(60);
  wait(30 * protocol::frame_time);
  play_honestly(60);
  CHECK_FALSE(fate(host));
  play_honestly(1);
  CHECK_THAT(last_words(host), Contains("over twice the speed"));
}

TEST_CASE_METHOD(Table, "a seat that everyone is waiting for is kept for 15 s") {
  for (int second = 0; second <= 15; ++second) {
    CHECK_FALSE(fate(guest));
    say(host, sync_message(0, {0}));
    say(guest, sync_message());
    wait(1s);
  }
  CHECK(fate(guest) == Goodbye::DROPPED);
  CHECK_FALSE(fate(host));
}

TEST_CASE_METHOD(Idlers, "a match ends on its 1,000,000th frame, and opens whole") {
  while (frames < 1'000'000 && !fate(host)) {
    wait(60 * protocol::frame_time);
    play_honestly(60);
  }
  CHECK_FALSE(fate(host));
  wait(1ms);
  CHECK_THAT(last_words(host), Contains("its greatest length"));
  const protocol::Match match = protocol::read_match(matches.begin()->second);
  CHECK(match.frames.size() == 1'000'000);
  CHECK(match.ended);
}

}  // namespace
}  // namespace framelock::server
