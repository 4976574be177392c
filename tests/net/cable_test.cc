#include "tests/net/fake/cable.h"
#include "third_party/catch2.h"

#include <algorithm>

namespace framelock::testing {
namespace {

using link::Ending;
using link::Presence;

void plug(Cable& cable, std::size_t count, const PadScript& script = {}) {
  const formats::OwnedPack game = arena();
  while (cable.sockets.size() < count) cable.plug(game, script);
}

void check_agreement(Cable& cable, std::size_t frames) {
  const auto truth = cable[0].script.play(cable[0].game.rules(), cable.sockets.size(), frames);
  for (const Cable::Socket& socket : cable.sockets) {
    CHECK_FALSE(socket.player.console.game()->departure());
    CHECK(std::equal(truth.begin(), truth.end(), socket.player.confirmed.begin()));
  }
}

const link::LinkedGame& game_at(Cable& cable, std::size_t seat) {
  return *cable[seat].console.game();
}

TEST_CASE("consoles on a clean cable agree and never stall") {
  const std::size_t count = GENERATE(2, 3, 4);
  const std::uint32_t delay = GENERATE(0, 2, 10);
  Cable cable;
  plug(cable, count, {.hold_frames = 1});
  REQUIRE(cable.start(delay));
  REQUIRE(cable.play_to(200, 230));
  check_agreement(cable, 200);
  for (std::size_t seat = 0; seat < count; ++seat) CHECK(game_at(cable, seat).stats().stalls == 0);
}

TEST_CASE("input delay shows a press that many frames later") {
  Cable cable;
  plug(cable, 2);
  REQUIRE(cable.start(6));
  REQUIRE(cable.play_to(20, 60));
  CHECK(game_at(cable, 0).pads_taken() - game_at(cable, 0).world().frame() == 6);
  CHECK(game_at(cable, 0).stats().deepest == 0);
}

TEST_CASE("lost, repeated and corrupt words are recovered") {
  const std::uint32_t seed = GENERATE(1, 2, 3, 4);
  Cable cable({.lost_percent = 4, .repeated_percent = 4, .corrupt_percent = 4}, seed);
  plug(cable, 4, {seed, 1});
  REQUIRE(cable.start(2));
  REQUIRE(cable.play_to(300, 3000));
  check_agreement(cable, 300);
}

TEST_CASE("four consoles link in every boot order, with one of them slow") {
  std::array order{0, 1, 2, 3};
  std::size_t slow = 0;
  do {
    CAPTURE(order);
    Cable cable;
    plug(cable, 4);
    for (std::size_t seat = 0; seat < 4; ++seat) cable.sockets[seat].boot_frame = order[seat] * 17;
    cable.sockets[slow++ % 4].period = 1500;
    REQUIRE(cable.start(2));
    REQUIRE(cable.play_to(40, 120));
    check_agreement(cable, 40);
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("a console that runs fast rests, and so seldom guesses far") {
  Cable cable;
  plug(cable, 2, {.hold_frames = 1});
  cable.sockets[1].period = 980;
  REQUIRE(cable.start(2));
  REQUIRE(cable.play_to(1000, 1030));
  // Unchecked, 2% would put it 20 frames ahead.
  CHECK(game_at(cable, 1).stats().rests >= 17);
  CHECK(game_at(cable, 1).stats().deepest <= 4);
  CHECK(game_at(cable, 0).stats().rests == 0);
}

TEST_CASE("a game guesses eight frames at most, and goes on when a cable is pushed back in") {
  Cable cable;
  plug(cable, 3, {.hold_frames = 1});
  REQUIRE(cable.start(2));
  REQUIRE(cable.play_to(30, 60));
  cable.sockets[2].plugged = false;
  cable.run(100);
  const link::Rollback& rollback = game_at(cable, 0).rollback();
  CHECK(game_at(cable, 0).world().frame() == rollback.confirmed() + 8);
  CHECK(game_at(cable, 0).stats().waiting > 60);
  CHECK(rollback.slowest_seat() == 2);
  cable.sockets[2].plugged = true;
  REQUIRE(cable.play_to(100, 120));
  check_agreement(cable, 100);
  CHECK(game_at(cable, 0).stats().deepest == 8);
}

TEST_CASE("an unplugged cable ends the game on every console") {
  const std::size_t gone = GENERATE(0, 2);
  Cable cable;
  plug(cable, 3);
  REQUIRE(cable.start(2));
  REQUIRE(cable.play_to(30, 60));
  cable.sockets[gone].plugged = false;
  cable.run(190);
  for (std::size_t seat = 0; seat < 3; ++seat) {
    CHECK(game_at(cable, seat).departure().value().ending == Ending::unplugged);
  }
}

TEST_CASE("one who goes back to the lobby ends the game, and all can play again") {
  Cable cable;
  plug(cable, 3);
  REQUIRE(cable.start(2));
  REQUIRE(cable.play_to(30, 60));
  cable[1].console.return_to_lobby();
  cable.run(5);
  CHECK(game_at(cable, 0).departure().value().ending == Ending::left);
  CHECK(game_at(cable, 0).departure().value().seat == 1);
  for (Cable::Socket& socket : cable.sockets) {
    socket.player.console.return_to_lobby();
    socket.player.confirmed.clear();
  }
  REQUIRE(cable.start(2));
  REQUIRE(cable.play_to(50, 80));
  check_agreement(cable, 50);
}

TEST_CASE("a console whose state has gone wrong is found out") {
  Cable cable;
  cable.plug(arena("friction"));
  cable.plug(arena("friction"));
  REQUIRE(cable.start(2));
  REQUIRE(cable.play_to(10, 60));
  cable[1].corrupt();
  cable.run(40);
  CHECK(game_at(cable, 0).departure().value().ending == Ending::desync);
  CHECK(game_at(cable, 1).departure().value().ending == Ending::desync);
}

TEST_CASE("consoles whose packs differ say so instead of starting") {
  Cable cable;
  plug(cable, 2);
  cable.plug(arena("friction"));
  cable.run(10);
  cable[0].console.start(2);
  cable.run(10);
  for (const Cable::Socket& socket : cable.sockets) {
    const link::Lobby& lobby = socket.player.console.lobby();
    CHECK(socket.player.console.game() == nullptr);
    CHECK(lobby.presence(1) == Presence::ready);
    CHECK(lobby.presence(2) == Presence::differs);
    CHECK(lobby.presence(3) == Presence::absent);
  }
}

TEST_CASE("the lobby waits for children to follow the parent's choice") {
  Cable cable;
  plug(cable, 2);
  cable[0].console.select(7, &cable[0].game.rules());
  cable.run(10);
  CHECK(cable[1].console.lobby().choice() == 7);
  CHECK(cable[0].console.lobby().presence(1) == Presence::choosing);
  cable[1].console.select(7, nullptr);
  cable.run(10);
  CHECK(cable[0].console.lobby().presence(1) == Presence::differs);
  cable[1].console.select(7, &cable[1].game.rules());
  cable.run(10);
  CHECK(cable[0].console.lobby().ready_players() == 2);
}

}  // namespace
}  // namespace framelock::testing
