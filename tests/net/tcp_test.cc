// The fake network's TCP, against the times that RFC 6298 and RFC 8985 give.

#include "tests/net/fake/tcp.h"

#include "third_party/catch2.h"

namespace framelock::testing {
namespace {

using namespace std::chrono_literals;

struct Flow {
  // Sends one segment, which the path may lose.
  void send(std::string_view bytes, bool is_lost = false) {
    if (is_lost) path.partition(1us);
    flow.write(bytes);
    path.partition({});
  }

  // Lets the sender time its path, and then starts the stopwatch.
  void warm_up() {
    for (int round = 0; round < 30; ++round) {
      send(".");
      pass(100ms);
    }
    received.clear();
    began = clock.now;
  }

  void pass(Time length) {
    clock.after(length, [] {});
    clock.run_for(length);
  }

  std::int64_t ms_until(std::size_t bytes) {
    REQUIRE(clock.run_until([&] { return received.size() >= bytes; }, 5min));
    return (clock.now - began) / 1ms;
  }

  Clock clock;
  Random random{1};
  Conditions conditions{.round_trip = 80ms};
  Path path{clock, random, conditions};
  std::string received;
  TcpFlow flow{path, Direction::up, [this](std::string_view bytes) { received += bytes; }};
  Time began = clock.now;
};

TEST_CASE_METHOD(Flow, "a lost segment is resent at once when three later ones are acknowledged") {
  warm_up();
  send("a", /*is_lost=*/true);
  send("b");
  send("c");
  send("d");
  CHECK(ms_until(1) == 80 + 40);
  CHECK(received == "abcd");
}

TEST_CASE_METHOD(Flow, "with one later segment, RACK first waits a quarter of a round trip") {
  warm_up();
  send("a", /*is_lost=*/true);
  send("b");
  CHECK(ms_until(1) == 80 + 20 + 40);
}

TEST_CASE_METHOD(Flow, "a lost tail is probed after two round trips") {
  warm_up();
  send("a", /*is_lost=*/true);
  send("b", /*is_lost=*/true);
  CHECK(ms_until(2) == 162 + 80 + 40);
}

TEST_CASE_METHOD(Flow, "a lone segment waits for the timeout, which has a floor of 200 ms") {
  warm_up();
  send("a", /*is_lost=*/true);
  CHECK(ms_until(1) == 280 + 40);
}

TEST_CASE_METHOD(Flow, "the first timeout is a second, and each one doubles") {
  path.partition(3500ms);
  flow.write("a");
  CHECK(ms_until(1) == 1000 + 2000 + 4000 + 40);
}

TEST_CASE_METHOD(Flow, "slow start sends 10, 20 and 40 segments in three round trips") {
  flow.write(std::string(200 * 1400, 'x'));
  pass(3 * 80ms - 1ms);
  CHECK(received.size() == 70 * 1400);
}

TEST_CASE_METHOD(Flow, "a stream comes whole and in order through heavy loss and jitter") {
  conditions.jitter = 30ms;
  conditions.loss_percent = 10;
  const std::vector<std::uint8_t> bytes = some_bytes(300'000);
  const std::string sent(bytes.begin(), bytes.end());
  flow.write(sent);
  ms_until(sent.size());
  CHECK((received == sent));
}

}  // namespace
}  // namespace framelock::testing
