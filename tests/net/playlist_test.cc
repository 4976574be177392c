// Rooms that outlast a game: rematches, watchers, and seats that are taken again.

#include "tests/net/full_room.h"

namespace framelock::testing {
namespace {

using protocol::read_match;

TEST_CASE("a room plays the host's levels in turn, each as a match of its own") {
  const std::string first = pack_of(arena("friction"));
  const std::string second = pack_of(arena("momentum"));
  FullRoom room({.pack = first, .next_packs = {second}}, 3,
                {.round_trip = 80ms, .loss_percent = 5});
  room.finish_at(60, 3);
  REQUIRE(room.network.matches.size() == 3);
  CHECK(read_match(room.network.recording(0)).pack == first);
  CHECK(read_match(room.network.recording(1)).pack == second);
  CHECK(read_match(room.network.recording(2)).pack == first);
  CHECK(read_match(room.network.recording(1)).ended);
  CHECK(room.network.server.metrics().drops == 0);
  for (const Machine& machine : room.network.machines)
    CHECK_THAT(machine.news, !Contains("dropped"));
}

TEST_CASE("one who goes back to the room waits there while the others play on") {
  FullRoom room(2, {.round_trip = 40ms});
  room.play_to(30);
  room.network[0].player->console.return_to_lobby();
  room.play_to(1200, 1);
  CHECK_THAT(room.network[1].news, Contains("player 1 went back to the room at frame"));
  CHECK(room.network[0].client.phase() == Phase::seated);
  CHECK(room.network[0].player->console.lobby().is_refereed());
  CHECK(room.network[0].player->console.game() == nullptr);
  CHECK(room.network.matches.size() == 1);
}

TEST_CASE("a seat that was left goes to a newcomer for the next game, even the host's") {
  const std::string second = pack_of(arena("runner"));
  FullRoom room({.pack = pack_of(arena()), .next_packs = {second}}, 2, {});
  room.play_to(30);
  room.network[0].client.leave(room.network.now);
  room.network[1].player->console.return_to_lobby();
  room.network.run_for(1s);
  const Machine& newcomer = room.network.machines.emplace_back(
      room.network, Conditions{}, PadScript{}, client::Join{room.network[0].client.code()});
  room.play_to(30, 2);
  CHECK(newcomer.client.table().terms.seat == 0);
  CHECK(newcomer.client.pack() == second);
  CHECK_THAT(room.network[1].news, Contains("player 1 joined"));
}

TEST_CASE("a killed client takes its seat again, and loses no frame") {
  FullRoom room(GENERATE(pack_room(), rom_room()), 3, {.round_trip = 60ms, .loss_percent = 5});
  room.play_to(400);
  Machine& killed = room.network[GENERATE(0, 2)];
  killed.kill();
  room.network.run_for(GENERATE(0s, 8s));
  const Machine& again = room.network.restart(killed);
  room.finish_at(500);
  CHECK(again.client.phase() == Phase::done);
  CHECK(again.client.table().terms.seat == killed.client.table().terms.seat);
  CHECK(room.network.server.metrics().drops == 0);
}

TEST_CASE("a killed client that comes after the grace period gets no seat in that game") {
  FullRoom room(2, {});
  room.play_to(30);
  room.network[1].kill();
  room.network.run_for(10'200ms);
  const Machine& late = room.network.restart(room.network[1]);
  room.network.run_for(1s);
  CHECK_THAT(late.client.failure(), Contains("the room is full"));
}

TEST_CASE("a watcher who comes in the middle is sent that game from its start, and the next") {
  FullRoom room(GENERATE(pack_room(), rom_room()), 2, {.round_trip = 30ms});
  room.play_to(100);
  const WatchingMachine& watching = room.network.watch({.round_trip = 200ms, .loss_percent = 10});
  room.finish_at(200, 2);
  REQUIRE(watching.games.size() == 2);
  CHECK(watching.games[0].frames[0].pads[1] == room.script.pad(1, 1));
  room.network.run_for(1s);
  CHECK(room.network.server.metrics().rooms == 0);
  CHECK(room.network.server.metrics().watchers == 0);
  CHECK(room.network.server.metrics().history_bytes == 0);
}

TEST_CASE("a watcher who falls a whole game behind misses none") {
  client::Host host = rom_room();
  host.rom->save.assign(protocol::max_save_bytes, 's');
  FullRoom room(host, 2, {});
  room.play_to(10);
  // The first game's saves take 4 s on this link, and each game takes one.
  const WatchingMachine& watching = room.network.watch({.bits_per_second = 260'000});
  room.finish_at(60, 3);
  CHECK(watching.games.size() == 3);
}

TEST_CASE("a watcher who stops reading holds nobody up") {
  client::Host host = rom_room();
  host.rom->save.assign(protocol::max_save_bytes, 's');
  FullRoom room(host, 2, {.round_trip = 30ms});
  room.play_to(60);
  const link::Stats before = room.stats(0);
  WatchingMachine& watching = room.network.watch({});
  room.network.run_for(1ms);
  watching.is_running = false;
  CHECK(room.network.server.metrics().watchers == 1);
  room.play_to(720);
  CHECK(room.stats(0).stalls == before.stalls);
  CHECK(room.network.server.metrics().watchers == 0);
}

}  // namespace
}  // namespace framelock::testing
