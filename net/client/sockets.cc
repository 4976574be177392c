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
#include <boost/asio/write.hpp>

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
  explicit Connection(asio::io_context& io) : next_attempt(io), stream(io), datagrams(io) {}

  void stop_dialling() {
    next_attempt.cancel();
    for (tcp::socket& attempt : attempts) attempt.close();
  }

  std::deque<tcp::socket> attempts;
  std::size_t failures = 0;
  asio::steady_timer next_attempt;
  bool is_closed = false;
  tcp::socket stream;
  udp::socket datagrams;
  std::string writing;
  std::string waiting;
  std::array<char, 4096> buffer{};
  std::array<char, protocol::max_message_bytes> datagram{};
};

using ConnectionPointer = std::shared_ptr<Connection>;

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
    current->stream.close();
  }

  void dial(const ConnectionPointer& line) {
    if (line->is_closed || line->stream.is_open() || line->attempts.size() == addresses.size())
      return;
    const tcp::endpoint address = addresses[line->attempts.size()];
    tcp::socket& attempt = line->attempts.emplace_back(io);
    attempt.async_connect(address, [this, line, &attempt, address](error_code error) {
      if (line->is_closed || line->stream.is_open()) return;
      if (!error) return on_connected(line, std::move(attempt), address);
      if (++line->failures == addresses.size()) return on_failure(error);
      dial(line);
    });
    line->next_attempt.expires_after(head_start);
    line->next_attempt.async_wait([this, line](error_code cancelled) {
      if (!cancelled) dial(line);
    });
  }

  void on_connected(const ConnectionPointer& line, tcp::socket stream,
                    const tcp::endpoint& address) {
    line->stream = std::move(stream);
    line->stop_dialling();
    error_code error;
    line->stream.set_option(tcp::no_delay(true), error);
    // Each connection gets a new UDP socket, since either end may now have another address.
    if (last_connected) last_connected->datagrams.close();
    last_connected = line;
    if (!line->datagrams.connect({address.address(), address.port()}, error) &&
        !line->datagrams.non_blocking(true, error)) {
      receive_datagram(line);
    }
    listener->on_connected(steady_time());
    read(line);
  }

  void on_failure(error_code error) {
    hang_up();
    listener->on_disconnected(error == asio::error::eof ? "it hung up" : error.message(),
                              steady_time());
  }

  void read(const ConnectionPointer& line) {
    auto deliver = [this, line](error_code error, std::size_t size) {
      if (line->is_closed) return;
      if (error) return on_failure(error);
      listener->on_bytes({line->buffer.data(), size}, steady_time());
      read(line);
    };
    line->stream.async_read_some(asio::buffer(line->buffer), deliver);
  }

  static void write(const ConnectionPointer& line) {
    line->writing = std::exchange(line->waiting, {});
    if (line->writing.empty()) return;
    // A failure is left for the read to find, after any goodbye that came before it.
    asio::async_write(line->stream, asio::buffer(line->writing),
                      [line](error_code error, std::size_t) {
                        if (!error) write(line);
                      });
  }

  void receive_datagram(const ConnectionPointer& line) {
    auto deliver = [this, line](error_code error, std::size_t size) {
      if (!line->datagrams.is_open()) return;
      if (!error) listener->on_datagram({line->datagram.data(), size}, steady_time());
      receive_datagram(line);
    };
    line->datagrams.async_receive(asio::buffer(line->datagram), deliver);
  }

  asio::io_context io{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_waiting{io.get_executor()};
  std::vector<tcp::endpoint> addresses;
  Listener* listener = nullptr;
  ConnectionPointer current;
  ConnectionPointer last_connected;  // datagrams use this one
};

Sockets::Sockets(const std::vector<protocol::Address>& server) : parts_(std::make_unique<Parts>()) {
  for (const auto& [host, port] : server) {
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
  parts_->current->waiting += bytes;
  if (parts_->current->writing.empty()) Parts::write(parts_->current);
}

// Where datagrams fail, the client falls back on the stream by itself.
void Sockets::send_datagram(std::string_view bytes) {
  error_code ignored;
  if (const auto& line = parts_->last_connected)
    line->datagrams.send(asio::buffer(bytes), 0, ignored);
}

}  // namespace framelock::client
