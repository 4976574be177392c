// Seals, pins and addresses, with no sockets.

#include <thread>

#include "net/secure/known_server.h"
#include "net/secure/seal.h"
#include "net/secure/url.h"
#include "net/server/shell/datagram_sessions.h"
#include "tests/support/scratch.h"
#include "third_party/catch2.h"

namespace framelock::secure {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;

std::string sealed(Seal& seal, std::string_view message) {
  Seal::Buffer buffer;
  return std::string(seal.seal(message, buffer));
}

std::string opened(Seal& seal, std::string_view datagram) {
  Seal::Buffer buffer;
  const auto result = seal.open(datagram, buffer);
  return result ? std::string(result->message) : "refused";
}

struct BothEnds {
  DatagramKeys keys = DatagramKeys::random(7, 0);
  Seal client{keys, Seal::End::client};
  Seal server{keys, Seal::End::server};
};

TEST_CASE("a datagram is what another implementation of AES-GCM makes of it") {
  const std::string bytes = "\x07\0\0\0\x24\x1D"s + "0123456789abcdef" + "fedcba9876543210";
  const auto keys = DatagramKeys::read(std::span(bytes).first<DatagramKeys::size>());
  CHECK(keys.port == 7460);
  CHECK(keys.bytes() == bytes);
  Seal client(keys, Seal::End::client);
  // Nettle made this.
  CHECK(
      sealed(client, "hello") ==
      "\x07\0\0\0\x01\0\0\0\0\0\0\0"s +
          "\xBB\x7E\xEF\xB7\xD7\x2A\xC6\xDA\x80\x1D\x73\x33\x5F\x17\x03\x97\x5F\x6B\x8F\x4D\x81"s);
}

TEST_CASE_METHOD(BothEnds, "a datagram with any bit changed, or of another length, is refused") {
  const std::string datagram = sealed(client, "pads");
  for (std::size_t bit = 0; bit < 8 * datagram.size(); ++bit) {
    std::string altered = datagram;
    altered[bit / 8] = static_cast<char>(altered[bit / 8] ^ 1 << bit % 8);
    CHECK(opened(server, altered) == "refused");
    CHECK(opened(server, datagram.substr(0, bit / 8)) == "refused");
  }
  CHECK(opened(server, datagram + 'x') == "refused");
  CHECK(opened(server, datagram) == "pads");
}

TEST_CASE_METHOD(BothEnds, "a datagram opens only at the other end of its own connection") {
  const std::string datagram = sealed(client, "pads");
  CHECK(opened(client, datagram) == "refused");
  BothEnds other;
  CHECK(opened(other.server, datagram) == "refused");
  CHECK(opened(client, sealed(server, std::string(1200, 'x'))) == std::string(1200, 'x'));
  CHECK_THROWS(sealed(server, std::string(1201, 'x')));
}

TEST_CASE_METHOD(BothEnds, "a late datagram opens once, unless 64 have overtaken it") {
  std::vector<std::string> sent(200);
  for (std::string& each : sent) each = sealed(client, "pads");
  for (const int fresh : {3, 1, 2, 100, 37, 99, 199, 136}) {
    CHECK(opened(server, sent[fresh]) == "pads");
    CHECK(opened(server, sent[fresh]) == "refused");
  }
  for (const int stale : {0, 100, 135}) CHECK(opened(server, sent[stale]) == "refused");
}

struct Routes {
  static server::Peer at(std::uint16_t port, std::uint8_t host = 1) { return {{host}, port}; }

  Seal connect(server::ConnectionId id) {
    return {sessions.start(id, at(1), 0), Seal::End::client};
  }

  // Returns the port that answers go to, or 0 if the datagram is refused.
  int route(const server::Peer& from, const std::string& datagram, protocol::Time now) {
    const auto result = sessions.open(from, datagram, now);
    return result ? result->from.port : 0;
  }

  server::DatagramSessions sessions{/*max_closed=*/2};
  Seal client = connect(1);
};

TEST_CASE_METHOD(Routes, "a stranger's copy of a datagram does not move the route") {
  const std::string lost = sealed(client, "a");
  const std::string first = sealed(client, "b");
  REQUIRE(route(at(10), first, 0s) == 10);
  CHECK(route(at(66), first, 1s) == 0);
  CHECK(route(at(66), lost, 1s) == 10);
  CHECK(route(at(10, /*host=*/2), sealed(client, "c"), 1s) == 0);

  // Nor does one that always outruns the original.
  REQUIRE(route(at(10), sealed(client, "d"), 2s) == 10);
  for (protocol::Time now = 2s; now < 3s; now += 16ms) {
    const std::string next = sealed(client, "e");
    CHECK(route(at(66), next, now) == 10);
    CHECK(route(at(10), next, now) == 0);
  }
  CHECK_FALSE(sessions.seal(at(66), "relay"));
}

TEST_CASE_METHOD(Routes, "the route follows a client whose router has given it a new port") {
  REQUIRE(route(at(10), sealed(client, "a"), 0s) == 10);
  CHECK(route(at(11), sealed(client, "b"), 200ms) == 11);
  CHECK(opened(client, sessions.seal(at(11), "relay").value()) == "relay");
  CHECK_FALSE(sessions.seal(at(10), "relay"));
}

TEST_CASE_METHOD(Routes, "a neighbour who forges a client's address is not sent its messages") {
  REQUIRE(route(at(10), sealed(client, "a"), 0s) == 10);
  Seal neighbour = connect(2);
  CHECK(route(at(10), sealed(neighbour, "a"), 5s) == 0);
  CHECK(opened(client, sessions.seal(at(10), "token").value()) == "token");
}

TEST_CASE_METHOD(Routes, "datagrams outlive their connection by a minute, within a bound") {
  REQUIRE(route(at(10), sealed(client, "a"), 0s) == 10);
  sessions.on_disconnected(1, 0s);
  sessions.tick(59s);
  CHECK(route(at(10), sealed(client, "b"), 59s) == 10);
  SECTION("of time") { sessions.tick(61s); }
  SECTION("of number") {
    for (const std::uint16_t id : {2, 3}) {
      Seal other = connect(id);
      REQUIRE(route(at(id), sealed(other, "a"), 59s) == id);
      sessions.on_disconnected(id, 59s);
    }
  }
  CHECK(route(at(10), sealed(client, "c"), 61s) == 0);
}

PeerCertificate self_made(std::uint8_t first_byte) { return {{{first_byte}}, "self-signed"}; }
PeerCertificate vouched(std::uint8_t first_byte) { return {{{first_byte}}, ""}; }

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

struct PinFile {
  KnownServer start(std::optional<Fingerprint> accepted = {}, std::uint16_t port = 7460) const {
    return {{"Example.org", port}, accepted, scratch / "state"};
  }

  testing::Scratch scratch;
};

TEST_CASE_METHOD(PinFile, "a self-made certificate is pinned once, and another is refused") {
  CHECK(has(start().check(self_made(0xA1)).message, "first visit to example.org:7460"));
  const Verdict again = start().check(self_made(0xA1));
  CHECK((again.pin && again.message.empty()));

  const Verdict changed = start().check(self_made(0xB2));
  CHECK_FALSE(changed.pin);
  CHECK(has(changed.message, "--accept-certificate B2:00:00:"));
  CHECK_FALSE(start(self_made(0xC3).fingerprint).check(self_made(0xB2)).pin);
  CHECK(start(self_made(0xB2).fingerprint).check(self_made(0xB2)).pin);
  CHECK(start().check(self_made(0xB2)).pin);
  CHECK_FALSE(start().check(self_made(0xA1)).pin);
  CHECK(start({}, /*port=*/7461).check(self_made(0xA1)).pin);
}

TEST_CASE_METHOD(PinFile, "an authority's certificate may be renewed, but not give way to any") {
  REQUIRE(start().check(self_made(1)).pin);
  for (const std::uint8_t renewal : {2, 3}) {
    const Verdict verdict = start().check(vouched(renewal));
    CHECK((verdict.pin && verdict.message.empty()));
  }
  const Verdict verdict = start().check(self_made(1));
  CHECK_FALSE(verdict.pin);
  CHECK(has(verdict.message, "no authority vouches for its certificate any more (self-signed)"));
}

TEST_CASE_METHOD(PinFile, "a pin that another window has just made counts") {
  KnownServer slower = start();
  REQUIRE(start().check(self_made(1)).pin);
  CHECK_FALSE(slower.check(self_made(2)).pin);
}

TEST_CASE_METHOD(PinFile, "windows that pin at once lose none of each other's pins") {
  constexpr std::uint16_t windows = 8;
  {
    std::vector<std::jthread> threads;
    for (std::uint16_t port = 1; port <= windows; ++port) {
      threads.emplace_back([this, port] { start({}, port).check(self_made(1)); });
    }
  }
  CHECK(parse_pins(scratch.read("state/known_servers")).size() == windows);
}

TEST_CASE("pins on lines that end in CR alone are not passed over") {
  CHECK_THROWS_WITH(parse_pins("framelock known servers 1\ra:1 authority\r"),
                    Catch::Contains("LF or CRLF"));
}

TEST_CASE("a file of pins may be mended in a Windows editor") {
  const Pins pins = parse_pins(
      "\xEF\xBB\xBF"
      "framelock known servers 1\r\na:1 authority\r\n\r\n");
  CHECK(to_text(pins) == "framelock known servers 1\na:1 authority\n");
}

TEST_CASE_METHOD(PinFile, "a pin that is typed in counts, however its server is spelled") {
  const std::string server =
      GENERATE("EXAMPLE.org:7460", "example.org", "https://example.org:7460/");
  scratch.write("state/known_servers",
                "framelock known servers 1\n" + server + " a1" + std::string(62, '0'));
  CHECK_FALSE(start().check(self_made(0xB2)).pin);
  CHECK(start().check(self_made(0xA1)).pin);
}

TEST_CASE_METHOD(PinFile, "a pin that cannot be saved still guards the run") {
  scratch.write("state", "a file, where the folder should be");
  KnownServer known = start();
  CHECK(has(known.check(self_made(1)).message, "only for this run"));
  CHECK(known.check(self_made(1)).pin);
  CHECK_FALSE(known.check(self_made(2)).pin);
}

TEST_CASE_METHOD(PinFile, "a damaged or newer file of pins is an error, and is left as it is") {
  const auto [text, complaint] = GENERATE(table<std::string, std::string>(
      {{"framelock known servers 2\n", "known_servers:1: a newer framelock"},
       {"example.org ssh-rsa AAAA\n", "known_servers:1: this is not a list"},
       {"framelock known servers 1\na:b authority\n", "known_servers:2: expected"},
       {"framelock known servers 1\n\na:1 authority\nb:1 A1:B2\n", "known_servers:4: expected"}}));
  scratch.write("state/known_servers", text);
  std::string failure;
  try {
    start();
  } catch (const std::runtime_error& error) {
    failure = error.what();
  }
  CHECK(has(failure, complaint));
  CHECK(scratch.read("state/known_servers") == text);
}

TEST_CASE("a fingerprint is read as browsers and openssl write it") {
  const std::string zeros(60, '0');
  CHECK(parse_fingerprint("a1B2" + zeros) == Fingerprint{{0xA1, 0xB2}});
  CHECK(parse_fingerprint("A1:B2 " + zeros) == Fingerprint{{0xA1, 0xB2}});
  for (const char* start : {"A1", "A1B2C3", "A1BG", "-1B2"})
    CHECK_FALSE(parse_fingerprint(start + zeros));
}

TEST_CASE("a server's address is read as users paste it") {
  CHECK(parse_url("example.org") == Url{{"example.org", 7460}});
  CHECK(parse_url("https://example.org") == Url{{"example.org", 443}});
  CHECK(parse_url("https://example.org:7460/#7Q4M0XKD2RTA") == Url{{"example.org", 7460}});
  CHECK(parse_url("https://[::1]/eu") == Url{{"::1", 443}, "/eu/"});
  CHECK(parse_url("wss://example.org:8/eu/play") == Url{{"example.org", 8}, "/eu/"});
  CHECK(to_string(parse_url("https://[::1]:443")) == "https://[::1]/");
  for (const char* bad :
       {"http://example.org", "https://", "https://:1", "https://me@example.org", "https://a b",
        "https://a/b?c", "https://a/\r\nX: y", "https://a:65536"}) {
    CHECK_THROWS_AS(parse_url(bad), std::invalid_argument);
  }
}

}  // namespace
}  // namespace framelock::secure
