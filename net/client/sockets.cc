#include "net/client/sockets.h"

#include <fmt/core.h>

#include <array>
#include <deque>
#include <stdexcept>
#include <utility>  // Asio 1.74 uses it without including it

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "net/secure/known_server.h"
#include "net/secure/seal.h"
#include "net/secure/state_file.h"
#include "net/secure/web_socket.h"

namespace framelock::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using asio::ip::udp;
using boost::system::error_code;
using protocol::steady_time;

// Each address is tried alone for this long before the next is tried too, as RFC 8305 advises.
constexpr std::chrono::milliseconds head_start{250};

// This is one connection, from its first attempt on. Its handlers keep it alive once abandoned.
struct Connection {
  explicit Connection(asio::io_context& io) : next_attempt(io), datagrams(io) {}

  void stop_dialling() {
    next_attempt.cancel();
    for (tcp::socket& attempt : attempts) attempt.close();
  }

  std::deque<tcp::socket> attempts;
  std::size_t failures = 0;
  asio::steady_timer next_attempt;
  bool is_closed = false;
  tcp::endpoint address;  // the one that answered
  std::shared_ptr<secure::Socket> socket;
  std::shared_ptr<secure::WebSocket> stream;
  std::string keys;  // the stream's first bytes, until all of them have come
  std::optional<secure::Seal> seal;
  udp::socket datagrams;
  secure::Seal::Buffer datagram{};
};

using ConnectionPointer = std::shared_ptr<Connection>;

std::string describe_tls_failure(error_code error) {
  if (secure::is_not_tls(error)) {
    return "it answered without encryption, as an old framelock-server does; upgrade the server";
  }
  return secure::is_hang_up(error) ? "it hung up" : error.message();
}

}  // namespace

std::vector<protocol::Address> resolve(const protocol::Address& server) {
  asio::io_context io;
  error_code error;
  std::vector<protocol::Address> found;
  for (const auto& each : tcp::resolver(io).resolve(server.host, "", error)) {
    found.push_back({each.endpoint().address().to_string(), server.port});
  }
  if (error)
    throw std::runtime_error(fmt::format("cannot find {}: {}", server.host, error.message()));
  return found;
}

struct Sockets::Parts {
  // Closes the stream. Datagrams still use the old socket until a new connection succeeds.
  void hang_up() {
    if (!current) return;
    current->is_closed = true;
    current->stop_dialling();
    if (current->socket) current->socket->abort();
  }

  void dial(const ConnectionPointer& line) {
    if (line->is_closed || line->socket || line->attempts.size() == addresses.size()) return;
    const tcp::endpoint address = addresses[line->attempts.size()];
    tcp::socket& attempt = line->attempts.emplace_back(io);
    attempt.async_connect(address, [this, line, &attempt, address](error_code error) {
      if (line->is_closed || line->socket) return;
      if (!error) return start_tls(line, std::move(attempt), address);
      if (++line->failures == addresses.size()) return on_failure(error.message());
      dial(line);
    });
    line->next_attempt.expires_after(head_start);
    line->next_attempt.async_wait([this, line](error_code cancelled) {
      if (!cancelled) dial(line);
    });
  }

  void start_tls(const ConnectionPointer& line, tcp::socket stream, const tcp::endpoint& address) {
    line->address = address;
    line->socket = std::make_shared<secure::Socket>(std::move(stream));
    line->stop_dialling();
    line->socket->connect_tls(tls, server.address.host, [this, line](error_code error) {
      if (line->is_closed) return;
      if (error) return on_failure(describe_tls_failure(error));
      if (const auto refusal = check(line->socket->certificate())) return on_failure(*refusal);
      open_stream(line);
    });
  }

  void open_stream(const ConnectionPointer& line) {
    // The WebSocket belongs to the connection, so it must not keep that alive in turn.
    const auto while_open = [this, weak = std::weak_ptr(line)](auto handle) {
      return [this, weak, handle](std::string_view text) {
        const ConnectionPointer open = weak.lock();
        if (open && !open->is_closed) (this->*handle)(text);
      };
    };
    line->stream =
        secure::WebSocket::connect(line->socket, authority_of(server),
                                   fmt::format("{}play{}", server.folder, secure::datagrams_query),
                                   {while_open(&Parts::on_bytes), while_open(&Parts::on_failure)});
  }

  void on_bytes(std::string_view bytes) {
    const ConnectionPointer line = current;
    if (!line->seal) {
      constexpr std::size_t size = secure::DatagramKeys::size;
      const std::string_view part = bytes.substr(0, size - line->keys.size());
      bytes.remove_prefix(part.size());
      line->keys += part;
      if (line->keys.size() < size) return;
      start_datagrams(line, secure::DatagramKeys::read(std::span(line->keys).first<size>()));
      listener->on_connected(steady_time());
    }
    if (!bytes.empty() && !line->is_closed) listener->on_bytes(bytes, steady_time());
  }

  // Each connection gets a new UDP socket, since either end may now have another address.
  void start_datagrams(const ConnectionPointer& line, const secure::DatagramKeys& keys) {
    line->seal.emplace(keys, secure::Seal::End::client);
    if (last_connected) last_connected->datagrams.close();
    last_connected = line;
    const udp::endpoint to(line->address.address(),
                           keys.port == 0 ? line->address.port() : keys.port);
    error_code error;
    if (!line->datagrams.connect(to, error) && !line->datagrams.non_blocking(true, error)) {
      receive_datagram(line);
    }
  }

  void on_failure(std::string_view why) {
    hang_up();
    listener->on_disconnected(why, steady_time());
  }

  void receive_datagram(const ConnectionPointer& line) {
    auto deliver = [this, line](error_code error, std::size_t size) {
      if (!line->datagrams.is_open()) return;
      secure::Seal::Buffer buffer;
      const auto opened =
          error ? std::nullopt : line->seal.value().open({line->datagram.data(), size}, buffer);
      if (opened) listener->on_datagram(opened->message, steady_time());
      receive_datagram(line);
    };
    line->datagrams.async_receive(asio::buffer(line->datagram), deliver);
  }

  secure::Url server;
  CheckCertificate check;
  secure::TlsContext tls = secure::make_client_context();
  asio::io_context io{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_waiting{io.get_executor()};
  std::vector<tcp::endpoint> addresses;
  Listener* listener = nullptr;
  ConnectionPointer current;
  ConnectionPointer last_connected;  // datagrams use this one
};

Sockets::Sockets(secure::Url server, const std::vector<protocol::Address>& addresses,
                 CheckCertificate check)
    : parts_(std::make_unique<Parts>()) {
  parts_->server = std::move(server);
  parts_->check = std::move(check);
  for (const auto& [host, port] : addresses) {
    parts_->addresses.emplace_back(asio::ip::make_address(host), port);
  }
}

Sockets::~Sockets() = default;

void Sockets::wait_until(Time deadline, Listener& listener) {
  parts_->listener = &listener;
  parts_->io.run_for(deadline - steady_time());
  parts_->io.poll();
}

void Sockets::connect() {
  parts_->hang_up();
  parts_->current = std::make_shared<Connection>(parts_->io);
  parts_->dial(parts_->current);
}

void Sockets::send(std::string_view bytes) {
  if (const auto& stream = parts_->current->stream) stream->send(bytes);
}

// Where datagrams fail, the client falls back on the stream by itself.
void Sockets::send_datagram(std::string_view bytes) {
  const ConnectionPointer& line = parts_->last_connected;
  if (!line || bytes.size() > protocol::max_message_bytes) return;
  secure::Seal::Buffer buffer;
  error_code ignored;
  line->datagrams.send(asio::buffer(line->seal.value().seal(bytes, buffer)), 0, ignored);
}

Sockets::CheckCertificate check_with_pins(const protocol::Address& server,
                                          std::string_view accepted) {
  const std::optional<secure::Fingerprint> fingerprint = secure::parse_fingerprint(accepted);
  if (!accepted.empty() && !fingerprint) {
    throw std::invalid_argument(
        "--accept-certificate takes the 32 pairs of hex digits that the server prints after "
        "'fingerprint'");
  }
  return [known = secure::KnownServer(server, fingerprint, secure::default_state_folder())](
             const secure::PeerCertificate& shown) mutable -> std::optional<std::string> {
    const secure::Verdict verdict = known.check(shown);
    if (!verdict.pin) return verdict.message;
    if (!verdict.message.empty()) fmt::print(stderr, "{}\n", verdict.message);
    return std::nullopt;
  };
}

}  // namespace framelock::client
