// Who is in a room: names, being away, and taking a seat again by ticket.

#include "net/protocol/names.h"
#include "tests/net/full_room.h"

namespace framelock::testing {
namespace {

const Conditions phone{.round_trip = 60ms, .lanes = client::Lanes::usual_count};

TEST_CASE("a name keeps its letters, and loses whatever could fool a reader or a terminal") {
  using protocol::clean_name;
  CHECK(clean_name("Zo\u00EB \u4E2D \U0001F3AE <b>") == "Zo\u00EB \u4E2D \U0001F3AE <b>");
  CHECK(clean_name("a\x1B[2J\n\x7Fz") == "a[2Jz");
  const std::string bad = GENERATE("\xC2\x9B",                   // a C1 control
                                   "\xE2\x80\xAE\xE2\x80\xAC",   // an override of direction
                                   "\xE2\x81\xA7\xE2\x81\xA9",   // an isolate
                                   "\xE2\x80\x8F", "\xD8\x9C",   // marks of direction
                                   "\xE2\x80\xA8",               // a line separator
                                   "\xC0\xAF", "\xE0\x80\xAF",   // overlong forms of a slash
                                   "\xED\xA0\x80",               // a surrogate
                                   "\xF4\x90\x80\x80",           // beyond Unicode
                                   "\x80", "\xFF", "\xE4\xB8");  // pieces
  CHECK(clean_name("x" + bad + "y" + bad) == "xy");
}

TEST_CASE("a name is cut to 32 bytes, between letters") {
  CHECK(protocol::clean_name(std::string(33, 'a')) == std::string(32, 'a'));
  CHECK(protocol::clean_name(std::string(30, 'a') + "\u4E2Db") == std::string(30, 'a'));
}

// A room for three, whose host is a phone.
struct OpenRoom {
  explicit OpenRoom(client::Host request = pack_room()) {
    request.player_count = 3;
    request.player.name = "Ann";
    network.seat_one(request, phone, {});
    network.run_for(1s);
  }

  Machine& join(const Conditions& conditions, std::optional<server::Peer::Ip> ip = {},
                const std::string& name = "", const std::string& ticket = "") {
    client::Join request = network.next_guest();
    request.player.name = name;
    request.ticket = ticket;
    Machine& machine = network.machines.emplace_back(network, conditions, PadScript{}, request, ip);
    network.run_for(1s);
    return machine;
  }

  Network network;
};

TEST_CASE_METHOD(OpenRoom, "players, watchers and lookups all see who is there") {
  const client::ClientBase& host = network[0].client;
  const client::ClientBase& watcher = network.watch({}).watcher;
  const client::ClientBase& lookup = network.look_up(phone).lookup;
  const client::ClientBase& guest = join({.round_trip = 120ms}, {}, "B\u00F6\x1B").client;
  network.run_for(1s);
  for (const client::ClientBase* each : {&host, &guest, &watcher, &lookup}) {
    const std::vector<client::SeatStatus>& seats = each->seats();
    REQUIRE(seats.size() == 3);
    CHECK(seats[0].name == "Ann");
    CHECK(seats[1].name == "B\u00F6");
    CHECK((seats[0].is_browser && !seats[1].is_browser && !seats[2].is_taken));
    CHECK(seats[0].ping_ms == Approx(60).margin(2));
    CHECK(seats[1].ping_ms == Approx(120).margin(2));
    CHECK(each->watcher_count() == 1);
    CHECK(each->public_url() == "https://example.test/");
    CHECK_FALSE(each->is_in_game());
  }
  CHECK_THAT(network[0].news, Contains("player 2 (B\u00F6) joined"));
  CHECK_THAT(network.logged, !Contains("Ann"));

  network.watchers[0].kill();
  network[1].conditions.round_trip = 20ms;
  join({});
  network.run_for(3s);
  CHECK(lookup.is_in_game());
  CHECK(lookup.watcher_count() == 0);
  CHECK(lookup.seats()[1].ping_ms == Approx(20).margin(6));
}

TEST_CASE_METHOD(OpenRoom, "a frozen host is shown as away, and its game starts when it is back") {
  network[0].freeze(175s);
  network.run_for(160s);
  const Machine& guest = join({});
  join({});
  network.run_for(10s);
  CHECK(guest.client.seats()[0].is_away);
  CHECK(network.matches.empty());
  REQUIRE(network.finish_at(60, 10s));
  CHECK(find_disagreement(network).empty());
  CHECK(guest.client.table().terms.input_delay == 1);
  CHECK_THAT(guest.news, Contains("player 1 (Ann) is away"));
}

TEST_CASE_METHOD(OpenRoom, "a browser with no network keeps trying for its place in the lobby") {
  network[0].partition(170s);
  network.run_for(100s);
  CHECK(network[0].client.is_reconnecting());
  network.run_for(75s);
  CHECK(network[0].client.phase() == Phase::seated);
  CHECK_FALSE(network[0].client.is_reconnecting());
}

TEST_CASE_METHOD(OpenRoom, "a browser that is frozen for over 3 minutes is told that it is out") {
  network[0].freeze(181s);
  network.run_for(183s);
  CHECK(network[0].client.failure_reason() == "dropped");
  CHECK(network[0].client.failure() == "the seat is no longer held");
}

TEST_CASE_METHOD(OpenRoom, "a guest's closed tab keeps its seat only until the room is full") {
  join(phone).is_running = false;
  network.run_for(1min);
  CHECK(network[0].client.seats()[1].is_taken);
  join(phone);
  CHECK_FALSE(network[0].client.seats()[1].is_taken);
  CHECK(network[0].client.seats()[2].is_taken);
}

TEST_CASE_METHOD(OpenRoom, "a silent window's seat is free again after 10 s") {
  join({}).is_running = false;
  network.run_for(10'200ms);
  CHECK_FALSE(network[0].client.seats()[1].is_taken);
}

TEST_CASE("in a game, the others wait only 10 s for a browser") {
  FullRoom room(2, phone);
  room.play_to(30);
  room.network[1].freeze(1min);
  room.network.run_for(10'500ms);
  CHECK_THAT(room.network[0].news, Contains("player 2 dropped"));
}

TEST_CASE_METHOD(OpenRoom, "a ticket takes a live seat at once, and its last holder is told") {
  const Machine& again = join(phone, {}, "Anne", network[0].client.ticket());
  CHECK(again.client.table().terms.seat == 0);
  CHECK(again.client.seats()[0].name == "Anne");
  CHECK(again.client.pack() == pack_room().pack);
  CHECK(network[0].client.failure_reason() == "retaken");
  // A page may be reloaded again before it has stored anything new.
  CHECK(join(phone, {}, "", network[0].client.ticket()).client.table().terms.seat == 0);
  CHECK(network[2].client.phase() == Phase::seated);
}

TEST_CASE_METHOD(OpenRoom, "a ticket is stale once its seat has been given up") {
  Machine& first = join(phone);
  first.client.leave(network.now);
  const Machine& second = join(phone);
  REQUIRE(second.client.table().terms.seat == 1);
  const Machine& late = join(phone, {}, "", GENERATE(true, false) ? first.client.ticket() : "x");
  CHECK(late.client.failure_reason() == "stale_ticket");
  CHECK_THAT(late.client.failure(), Contains("join the room again"));
  CHECK(second.client.phase() == Phase::seated);
}

TEST_CASE_METHOD(OpenRoom, "an address gives a browser no seat, and gives nobody a browser's") {
  const auto [first, second] = GENERATE(std::pair(phone, phone), std::pair(phone, Conditions{}),
                                        std::pair(Conditions{}, phone));
  Machine& gone = join(first);
  gone.kill();
  network.run_for(1s);
  CHECK(join(second, gone.peer().ip).client.table().terms.seat == 2);
}

TEST_CASE("a page that is reloaded in a game, even on another network, loses no frame") {
  FullRoom room(GENERATE(pack_room(), rom_room()), 3, phone);
  room.play_to(200);
  Machine& before = room.network[GENERATE(0, 2)];
  if (GENERATE(false, true)) before.change_address();
  before.kill();
  const Machine& again = room.network.restart(before);
  room.network.run_for(300ms);
  CHECK(again.client.phase() == Phase::seated);
  room.finish_at(300);
  CHECK(again.client.table().terms.seat == before.client.table().terms.seat);
  CHECK(room.network.server.metrics().drops == 0);
}

TEST_CASE("a seat that is taken again keeps its save in a game, and brings a new one to a lobby") {
  OpenRoom room(rom_room());
  const bool is_in_game = GENERATE(false, true);
  room.join(phone);
  if (is_in_game) room.join(phone);
  room.join(phone, {}, "", room.network[1].client.ticket());
  if (!is_in_game) room.join(phone);
  REQUIRE(room.network.finish_at(200, 30s, 2));
  CHECK(protocol::read_match(room.network.recording(1)).saves[1] ==
        (is_in_game ? "the save of player 2" : "the save of player 3"));
}

TEST_CASE("a browser's refusals name no flag") {
  client::Host host = rom_room();
  host.rom->shares_save = false;
  OpenRoom room(host);
  const client::Watcher& watcher = room.network.watch(phone).watcher;
  const Machine& guest = room.network.machines.emplace_back(
      room.network, phone, PadScript{}, client::Join{room.network[0].client.code()});
  room.network.run_for(1s);
  CHECK(watcher.failure_reason() == "private_save");
  CHECK_THAT(watcher.failure(), Contains("has not shared") && !Contains("--"));
  CHECK(guest.client.failure() == "the room plays a ROM: duel.gba");
}

TEST_CASE_METHOD(OpenRoom,
                 "a server that never answers is unreachable, and one that stops is lost") {
  const Machine& never = join({.loss_percent = 100});
  Machine& once = join({});
  once.partition(1h);
  network.run_for(12s);
  CHECK(never.client.failure_reason() == "unreachable");
  CHECK(once.client.failure_reason() == "lost");
}

}  // namespace
}  // namespace framelock::testing
