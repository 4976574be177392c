#include "net/client/sockets.h"

#include <fmt/core.h>

#include <array>
#include <stdexcept>
#include <utility>  // Asio 1.74 uses it without including it

#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/write.hpp>

namespace framelock::client {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using asio::ip::udp;
using boost::system::error_code;
using protocol::steady_time;

tcp::resolver::results_type resolve(asio::io_context& io, const protocol::Address& server) {
  error_code error;
  auto found = tcp::resolver(io).resolve(server.host, std::to_string(server.port), error);
  if (error)
    throw std::runtime_error(fmt::format("cannot find {}: {}", server.host, error.message()));
  return found;
}

// One attempt at a connection. Its handlers keep it alive after it has been abandoned.
struct Line {
  tcp::socket socket;
  std::string writing;
  std::string waiting;
  std::array<char, 4096> buffer{};
};

}  // namespace

class SocketClient::Sockets final : public Transport {
  // Wraps a handler so that it runs only on success, and only for the latest connection.
  template <class Result>
  auto while_current(auto action) {
    return [this, line = line_, action](error_code error, const Result& result) {
      if (line != line_ || !line->socket.is_open()) return;
      if (!error) return action(result);
      line->socket.close();
      client_.on_disconnected(error == asio::error::eof ? "it hung up" : error.message(),
                              steady_time());
    };
  }

 public:
  Sockets(const protocol::Address& server, Wish wish)
      : server_(resolve(io_, server)), client_(*this, std::move(wish), steady_time()) {}

  Client& client() { return client_; }

  void wait_until(Time deadline) {
    io_.run_for(deadline - steady_time());
    io_.poll();
  }

  void connect() override {
    if (line_) line_->socket.close();
    line_ = std::make_shared<Line>(Line{tcp::socket(io_)});
    auto greet = [this](const tcp::endpoint& server) {
      error_code ignored;
      line_->socket.set_option(tcp::no_delay(true), ignored);
      if (!datagrams_.is_open()) open_datagrams({server.address(), server.port()});
      client_.on_connected(steady_time());
      read();
    };
    asio::async_connect(line_->socket, server_, while_current<tcp::endpoint>(greet));
  }

  void send(std::string_view bytes) override {
    line_->waiting += bytes;
    if (line_->writing.empty()) write();
  }

  // Where datagrams fail, the client falls back on the stream by itself.
  void send_datagram(std::string_view bytes) override {
    error_code ignored;
    datagrams_.send(asio::buffer(bytes), 0, ignored);
  }

 private:
  void read() {
    auto deliver = [this](std::size_t size) {
      client_.on_bytes({line_->buffer.data(), size}, steady_time());
      read();
    };
    line_->socket.async_read_some(asio::buffer(line_->buffer), while_current<std::size_t>(deliver));
  }

  void write() {
    line_->writing = std::exchange(line_->waiting, {});
    if (line_->writing.empty()) return;
    // A failure is left for the read to find, after any goodbye that came before it.
    asio::async_write(line_->socket, asio::buffer(line_->writing),
                      [this, line = line_](error_code error, std::size_t) {
                        if (!error && line == line_) write();
                      });
  }

  void open_datagrams(const udp::endpoint& server) {
    error_code error;
    if (datagrams_.connect(server, error) || datagrams_.non_blocking(true, error)) return;
    receive_datagram();
  }

  void receive_datagram() {
    datagrams_.async_receive(asio::buffer(datagram_), [this](error_code error, std::size_t size) {
      if (!error) client_.on_datagram({datagram_.data(), size}, steady_time());
      receive_datagram();
    });
  }

  asio::io_context io_{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_waiting_{io_.get_executor()};
  tcp::resolver::results_type server_;
  std::shared_ptr<Line> line_;
  udp::socket datagrams_{io_};
  std::array<char, protocol::max_message_bytes> datagram_{};
  Client client_;
};

SocketClient::SocketClient(const protocol::Address& server, Wish wish)
    : sockets_(std::make_unique<Sockets>(server, std::move(wish))) {}

SocketClient::~SocketClient() = default;

Client& SocketClient::client() { return sockets_->client(); }

void SocketClient::wait_until(Time deadline) { sockets_->wait_until(deadline); }

}  // namespace framelock::client
