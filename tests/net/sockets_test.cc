// The two socket shells, on loopback, where every address of 127.0.0.0/8 is this host's.

#include "net/client/sockets.h"

#include "net/server/shell/datagrams.h"
#include "net/server/shell/stream.h"
#include "third_party/catch2.h"

#include <poll.h>

namespace framelock::server {
namespace {

using namespace std::chrono_literals;
using asio::ip::make_address;

struct Caller : client::Listener {
  explicit Caller(const std::vector<protocol::Address>& server) : sockets(server) {}

  void on_connected(protocol::Time) override { heard += "connected;"; }
  void on_disconnected(std::string_view why, protocol::Time) override { (heard += why) += ';'; }
  void on_bytes(std::string_view, protocol::Time) override {}
  void on_datagram(std::string_view bytes, protocol::Time) override { (heard += bytes) += ';'; }

  // Far sooner than a silent address would time out.
  std::string next_news() {
    for (int tries = 0; tries < 2000 && heard.empty(); ++tries) {
      sockets.wait_until(protocol::steady_time() + 10ms, *this);
    }
    return std::exchange(heard, {});
  }

  client::Sockets sockets;
  std::string heard;
};

// TCP and UDP on one port.
struct Door {
  Door(asio::io_context& io, const std::string& host) : acceptor(io), socket(io) {
    for (error_code error = asio::error::address_in_use; error;) {
      acceptor = tcp::acceptor(io, {make_address(host), 0});
      socket = udp::socket(io, udp::v4());
      socket.bind({make_address(host), port()}, error);
    }
  }

  std::uint16_t port() const { return acceptor.local_endpoint().port(); }

  tcp::acceptor acceptor;
  udp::socket socket;
};

bool becomes_readable(int descriptor) {
  pollfd wanted{descriptor, POLLIN};
  return poll(&wanted, 1, /*timeout=*/20'000) == 1;
}

std::string echo_one(Datagrams& datagrams, Caller& caller) {
  caller.sockets.send_datagram("ping");
  REQUIRE(becomes_readable(datagrams.socket().native_handle()));
  datagrams.receive(
      [&](const Peer& from, std::string_view bytes) { datagrams.queue(from, bytes); });
  datagrams.send_queued();
  return caller.next_news();
}

TEST_CASE("an address that is silent does not keep a client from the next") {
  asio::io_context io;
  Door silent(io, "127.0.0.1");
  // The system ignores callers once a backlog is full.
  silent.acceptor.listen(0);
  tcp::socket(io).connect(silent.acceptor.local_endpoint());
  Door open(io, "127.0.0.1");
  Datagrams datagrams(std::move(open.socket));

  Caller caller({{"127.0.0.1", silent.port()}, {"127.0.0.1", open.port()}});
  caller.sockets.connect();
  REQUIRE(caller.next_news() == "connected;");
  CHECK(echo_one(datagrams, caller) == "ping;");
}

TEST_CASE("datagrams follow a connection that has moved") {
  asio::io_context io;
  Door first(io, "127.0.0.1");
  Door second(io, "127.0.0.2");
  Datagrams datagrams(std::move(second.socket));
  Caller caller({{"127.0.0.1", first.port()}, {"127.0.0.2", second.port()}});
  caller.sockets.connect();
  REQUIRE(caller.next_news() == "connected;");
  first.acceptor.close();
  caller.sockets.connect();
  REQUIRE(caller.next_news() == "connected;");
  CHECK(echo_one(datagrams, caller) == "ping;");

  second.acceptor.close();
  caller.sockets.connect();
  CHECK(caller.next_news() == "Connection refused;");
}

TEST_CASE("a server on every address answers from the one that was asked") {
  asio::io_context io;
  Door door(io, "0.0.0.0");
  Datagrams datagrams(std::move(door.socket));
  Caller caller({{"127.0.0.2", door.port()}});
  caller.sockets.connect();
  REQUIRE(caller.next_news() == "connected;");
  CHECK(echo_one(datagrams, caller) == "ping;");
}

TEST_CASE("a link-local peer is answered on the interface that it spoke on") {
  const udp::endpoint from(make_address("fe80::1%3"), 4000);
  CHECK(to_endpoint(to_peer(from), /*is_v4=*/false).address().to_v6().scope_id() == 3);
}

TEST_CASE("an exception while reading closes the connection, and is told") {
  asio::io_context io;
  Door door(io, "127.0.0.1");
  tcp::socket caller(io);
  caller.connect(door.acceptor.local_endpoint());
  std::string failure;
  std::make_shared<Stream>(door.acceptor.accept())
      ->start([](std::string_view) { throw std::runtime_error("no entropy"); },
              [&](std::string_view what) { failure = what; });
  caller.write_some(asio::buffer("x"));
  io.run_for(20s);
  CHECK(failure == "no entropy");
  std::array<char, 1> byte{};
  error_code error;
  REQUIRE(becomes_readable(caller.native_handle()));
  caller.read_some(asio::buffer(byte), error);
  CHECK(error == asio::error::eof);
}

}  // namespace
}  // namespace framelock::server
