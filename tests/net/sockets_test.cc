// The two socket shells, on loopback, where every address of 127.0.0.0/8 is this host's.

#include "net/client/sockets.h"

#include <poll.h>

#include "net/server/shell/datagram_sessions.h"
#include "net/server/shell/datagrams.h"
#include "net/server/shell/stream.h"
#include "third_party/catch2.h"

// After asio.h, which includes what it needs.
#include <boost/asio/write.hpp>

namespace framelock::server {
namespace {

using namespace std::chrono_literals;
using asio::ip::make_address;
using protocol::steady_time;

// TCP and UDP on one port.
std::pair<tcp::acceptor, udp::socket> listen_on(asio::io_context& io, const std::string& host) {
  for (;;) {
    tcp::acceptor acceptor(io, {make_address(host), 0});
    udp::socket socket(io, udp::v4());
    error_code taken;
    if (!socket.bind({make_address(host), acceptor.local_endpoint().port()}, taken)) {
      return {std::move(acceptor), std::move(socket)};
    }
  }
}

// It sends back whatever it gets, by the way that it came.
struct EchoServer final : Stream::Owner {
  explicit EchoServer(const std::string& host = "127.0.0.1") : sockets(listen_on(io, host)) {
    spawn(io.get_executor(), accept_all(sockets.first, [this](tcp::socket socket) {
            const Peer peer = to_peer(socket.remote_endpoint());
            streams.push_back(
                std::make_shared<Stream>(*this, streams.size(), peer, std::move(socket)));
            streams.back()->start();
          }));
  }

  bool accept_tls(const Peer&, secure::Socket& socket, std::string_view first_bytes,
                  secure::Socket::Done done) override {
    socket.accept_tls(identity.context, first_bytes, worker, std::move(done));
    return true;
  }
  const Site& site() const override { return files; }
  bool on_request(ConnectionId, const Peer&) override { return requests_left-- > 0; }
  std::string on_upgrade(ConnectionId id, const Peer& client, const Upgrade& upgrade) override {
    ++upgrades;
    return upgrade.wants_datagrams ? sessions.start(id, client, 0).bytes() : "";
  }
  void on_bytes(ConnectionId id, std::string_view bytes) override {
    if (bytes == "throw") throw std::runtime_error("no entropy");
    streams.at(id)->send(bytes);
  }
  void on_finished(ConnectionId, std::string_view failure) override { finished = failure; }
  void on_closed(ConnectionId id) override { sessions.on_disconnected(id, steady_time()); }

  void poll() {
    io.poll();
    worker.restart();
    if (is_worker_free) worker.poll();
    datagrams.receive([&](const Peer& from, std::string_view bytes) {
      const auto opened = sessions.open(from, bytes, steady_time()).value();
      const std::string answer(sessions.seal(opened.from, opened.message).value());
      std::string altered = answer;
      altered[secure::nonce_bytes] = static_cast<char>(~altered[secure::nonce_bytes]);
      for (const std::string& each : {altered, answer, answer}) datagrams.queue(from, each);
    });
    datagrams.send_queued();
  }

  protocol::Address address(const std::string& host = "127.0.0.1") const { return {host, port}; }

  asio::io_context io;
  asio::io_context worker;
  bool is_worker_free = true;
  std::pair<tcp::acceptor, udp::socket> sockets;
  std::uint16_t port = sockets.first.local_endpoint().port();
  Datagrams datagrams{std::move(sockets.second)};
  DatagramSessions sessions{8};
  secure::PemFile pem{"own", secure::make_self_signed()};
  secure::ServerIdentity identity = secure::load_identity(pem, pem);
  std::string large_file = std::string(300'000, 'f');
  Site files{std::array{PageFile{"large", large_file}}, std::nullopt};
  std::vector<std::shared_ptr<Stream>> streams;
  int requests_left = 100;
  int upgrades = 0;
  std::optional<std::string> finished;
};

struct Caller : client::Listener {
  Caller(const std::vector<protocol::Address>& addresses, std::vector<EchoServer*> running,
         const std::string& folder = "/")
      : sockets({addresses.front(), folder}, addresses,
                [this](const secure::PeerCertificate& shown) {
                  fingerprint = shown.fingerprint;
                  return refusal;
                }),
        servers(std::move(running)) {
    sockets.connect();
  }
  explicit Caller(EchoServer& server) : Caller({server.address()}, {&server}) {}

  void on_connected(protocol::Time) override { heard += "connected;"; }
  void on_disconnected(std::string_view why, protocol::Time) override { (heard += why) += ';'; }
  void on_bytes(std::string_view bytes, protocol::Time) override { heard += bytes; }
  void on_datagram(std::string_view bytes, protocol::Time) override { (heard += bytes) += ';'; }

  void run_once() {
    for (EchoServer* server : servers) server->poll();
    sockets.wait_until(steady_time() + 1ms, *this);
  }

  // Far sooner than a silent address would time out.
  std::string next_news() {
    for (const Time end = steady_time() + 30s; steady_time() < end && !heard.ends_with(';');) {
      run_once();
    }
    return std::exchange(heard, {});
  }

  std::string echo_datagram() {
    sockets.send_datagram("ping");
    return next_news();
  }

  client::Sockets sockets;
  std::vector<EchoServer*> servers;
  std::optional<std::string> refusal;
  secure::Fingerprint fingerprint;
  std::string heard;
};

// It speaks plain HTTP, as a browser on the server's machine may.
struct PlainCaller {
  explicit PlainCaller(EchoServer& called) : server(called), socket(called.io) {
    socket.connect(server.sockets.first.local_endpoint());
    socket.non_blocking(true);
  }

  // Returns all that comes until it ends with `last`, or the server closes.
  std::string converse(std::string_view bytes, std::string_view last = "never") {
    std::string heard;
    for (const Time end = steady_time() + 30s; !heard.ends_with(last);) {
      if (steady_time() > end) FAIL("the server neither answered nor closed");
      error_code error;
      bytes.remove_prefix(socket.write_some(asio::buffer(bytes.data(), bytes.size()), error));
      server.poll();
      std::array<char, 1 << 16> buffer{};
      heard.append(buffer.data(), socket.read_some(asio::buffer(buffer), error));
      if (error && error != asio::error::would_block) break;
    }
    return heard;
  }

  // The key and its answer are the example in RFC 6455.
  void upgrade() {
    const std::string answer = converse(
        "GET /play HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n",
        "\r\n\r\n");
    REQUIRE(answer.find("s3pPLMBiTxaQ9kYGzzhZRbK+xOo=") != std::string::npos);
  }

  // The mask is zero.
  static std::string frame(int first_byte, const std::string& payload = "") {
    return std::string{static_cast<char>(first_byte),
                       static_cast<char>(0x80 | payload.size()),
                       0,
                       0,
                       0,
                       0} +
           payload;
  }

  EchoServer& server;
  tcp::socket socket;
};

TEST_CASE("an address that is silent does not keep a client from the next") {
  EchoServer server;
  tcp::acceptor silent = listen_on(server.io, "127.0.0.1").first;
  // The system ignores callers once a backlog is full.
  silent.listen(0);
  tcp::socket(server.io).connect(silent.local_endpoint());

  Caller caller({{"127.0.0.1", silent.local_endpoint().port()}, server.address()}, {&server});
  REQUIRE(caller.next_news() == "connected;");
  CHECK(caller.echo_datagram() == "ping;");
}

TEST_CASE("datagrams follow a connection that has moved") {
  EchoServer first;
  EchoServer second("127.0.0.2");
  Caller caller({first.address(), second.address("127.0.0.2")}, {&first, &second});
  REQUIRE(caller.next_news() == "connected;");
  first.sockets.first.close();
  caller.servers = {&second};
  caller.sockets.connect();
  REQUIRE(caller.next_news() == "connected;");
  CHECK(caller.echo_datagram() == "ping;");

  second.sockets.first.close();
  caller.sockets.connect();
  CHECK(caller.next_news() == "Connection refused;");
  CHECK(caller.echo_datagram() == "ping;");
}

TEST_CASE("a server on every address answers from the one that was asked") {
  EchoServer server("0.0.0.0");
  Caller caller({server.address("127.0.0.2")}, {&server});
  REQUIRE(caller.next_news() == "connected;");
  CHECK(caller.echo_datagram() == "ping;");
}

TEST_CASE("a link-local peer is answered on the interface that it spoke on") {
  const udp::endpoint from(make_address("fe80::1%3"), 4000);
  CHECK(to_endpoint(to_peer(from), /*is_v4=*/false).address().to_v6().scope_id() == 3);
}

TEST_CASE("a large message crosses whole in both directions") {
  EchoServer server;
  Caller caller(server);
  REQUIRE(caller.next_news() == "connected;");
  std::string message;
  while (message.size() < 1'000'000) message += std::to_string(message.size());
  caller.sockets.send(message += ';');
  CHECK((caller.next_news() == message));
}

TEST_CASE("a certificate is checked on every dial, and a refused server is sent nothing") {
  EchoServer server;
  Caller caller(server);
  REQUIRE(caller.next_news() == "connected;");
  CHECK(caller.fingerprint == server.identity.fingerprint);
  caller.refusal = "it has changed";
  caller.sockets.connect();
  CHECK(caller.next_news() == "it has changed;");
  CHECK(server.upgrades == 1);
}

TEST_CASE("a client that meets a server from before encryption says to upgrade it") {
  asio::io_context io;
  tcp::acceptor acceptor = listen_on(io, "127.0.0.1").first;
  Caller caller({{"127.0.0.1", acceptor.local_endpoint().port()}}, {});
  pollfd called{acceptor.native_handle(), POLLIN};
  REQUIRE(poll(&called, 1, /*timeout=*/30'000) == 1);
  tcp::socket old = acceptor.accept();
  asio::write(old, asio::buffer("\x26\x0a\x24\x08\x02\x12\x20that is not framelock's protocol"));
  CHECK(caller.next_news().ends_with("upgrade the server;"));
}

TEST_CASE("a client that is refused its WebSocket passes the reason on") {
  EchoServer server;
  Caller caller({server.address()}, {&server}, "/elsewhere/");
  CHECK(caller.next_news() == "it answered with HTTP status 404: there is no such file;");
}

TEST_CASE("a handshake waits for the worker, and players meanwhile do not") {
  EchoServer server;
  Caller player(server);
  REQUIRE(player.next_news() == "connected;");
  server.is_worker_free = false;
  Caller newcomer(server);
  for (int round = 0; round < 20; ++round) {
    newcomer.run_once();
    player.sockets.send("pads;");
    REQUIRE(player.next_news() == "pads;");
  }
  CHECK(newcomer.heard.empty());
  server.is_worker_free = true;
  CHECK(newcomer.next_news() == "connected;");
}

TEST_CASE("an exception while reading closes the connection, and is told") {
  EchoServer server;
  PlainCaller caller(server);
  caller.upgrade();
  CHECK(caller.converse(caller.frame(0x82, "throw")).empty());
  Caller next(server);
  REQUIRE(next.next_news() == "connected;");
  CHECK(server.finished == "no entropy");
}

TEST_CASE("requests may follow each other, and a large file counts as several") {
  EchoServer server;
  const std::string request = "GET /large HTTP/1.1\r\nHost: localhost\r\n\r\n";
  server.requests_left = 6;
  const std::string heard = PlainCaller(server).converse(request + request + request);
  const std::size_t second = heard.find(server.large_file + "HTTP/1.1 200 OK");
  REQUIRE(second != std::string::npos);
  CHECK(heard.find(server.large_file + "HTTP/1.1 429 ", second + 1) != std::string::npos);
}

TEST_CASE("a request over 16 KiB is refused before it ends") {
  EchoServer server;
  CHECK(PlainCaller(server)
            .converse("GET /" + std::string(16 << 10, 'a'))
            .starts_with("HTTP/1.1 431"));
}

TEST_CASE("a WebSocket over the rate of requests is told so") {
  EchoServer server;
  server.requests_left = 0;
  Caller caller(server);
  for (const Time end = steady_time() + 30s; steady_time() < end && !server.finished;)
    caller.run_once();
  CHECK(caller.heard.find("too many requests") != std::string::npos);
}

TEST_CASE("a WebSocket ends on text, on a message over 2 MiB, and on a flood of idle frames") {
  EchoServer server;
  PlainCaller caller(server);
  caller.upgrade();
  REQUIRE(caller.converse(caller.frame(0x89, "hi"), "hi") == "\x8A\x02hi");
  std::string bytes;
  SECTION("text") { bytes = caller.frame(0x81, "text"); }
  SECTION("size") { bytes = std::string("\x82\xFF\0\0\0\0\0\x20\0\x01\0\0\0\0", 14); }
  SECTION("pings and pongs") {
    const int kind = GENERATE(0x89, 0x8A);
    for (int count = 0; count < 2000; ++count) bytes += caller.frame(kind);
  }
  SECTION("empty messages, and empty parts of one") {
    const int kind = GENERATE(0x82, 0x00);
    bytes = caller.frame(kind == 0 ? 0x02 : kind);
    while (bytes.size() < 2'000'000) bytes += caller.frame(kind);
  }
  CHECK(caller.converse(bytes + caller.frame(0x82, "echo"), "echo").find("echo") ==
        std::string::npos);
}

}  // namespace
}  // namespace framelock::server
