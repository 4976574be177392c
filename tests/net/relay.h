#pragma once

#include <fmt/core.h>

#include <array>
#include <csignal>
#include <deque>
#include <map>
#include <string>

#include "net/server/shell/asio.h"

// After asio.h, which includes what they need.
#include <boost/asio/signal_set.hpp>
#include <boost/asio/write.hpp>

namespace framelock::server {

// A relay stands between clients and a server on 127.0.0.1, for TCP and UDP. A subclass decides
// what becomes of the traffic. SIGUSR1 breaks every TCP connection, and SIGTERM ends the run.
class Relay {
 public:
  explicit Relay(std::uint16_t server_port) : server_port_(server_port) {
    // The port that the system picks for TCP may be taken for UDP.
    for (error_code error = asio::error::address_in_use; error == asio::error::address_in_use;) {
      acceptor_ = tcp::acceptor(io_, {loopback_, 0});
      datagrams_.bind({loopback_, acceptor_.local_endpoint().port()}, error);
    }
  }
  virtual ~Relay() = default;

  void run() {
    fmt::print("listening on 127.0.0.1:{}\n", acceptor_.local_endpoint().port());
    std::fflush(stdout);
    spawn(accept_all(acceptor_, [this](tcp::socket client) { bridge(std::move(client)); }));
    spawn(forward_datagrams());
    breaks_.async_wait([this](error_code, int) {
      for (tcp::socket& stream : streams_) stream.close();
    });
    stops_.async_wait([this](error_code, int) { io_.stop(); });
    io_.run_for(std::chrono::minutes(10));
  }

 protected:
  // No bytes mean the stream's end.
  virtual void pass_bytes(tcp::socket& to, std::string bytes) = 0;
  virtual void pass_datagram(udp::socket& from, const udp::endpoint& to, std::string bytes) = 0;

  static void write(tcp::socket& to, const std::string& bytes) {
    error_code gone;
    asio::write(to, asio::buffer(bytes), gone);
    if (bytes.empty()) to.shutdown(tcp::socket::shutdown_send, gone);
  }

  static void send(udp::socket& from, const udp::endpoint& to, const std::string& bytes) {
    error_code lost;
    from.send_to(asio::buffer(bytes), to, 0, lost);
  }

  asio::io_context io_{1};
  asio::ip::address loopback_ = asio::ip::address_v4::loopback();
  std::uint16_t server_port_;

 private:
  void spawn(asio::awaitable<void> task) { server::spawn(io_.get_executor(), std::move(task)); }

  void bridge(tcp::socket accepted) {
    tcp::socket& client = streams_.emplace_back(std::move(accepted));
    tcp::socket& server = streams_.emplace_back(io_);
    error_code refused;
    server.connect({loopback_, server_port_}, refused);
    spawn(forward_stream(client, server));
    spawn(forward_stream(server, client));
  }

  asio::awaitable<void> forward_stream(tcp::socket& from, tcp::socket& to) {
    std::array<char, 4096> buffer{};
    error_code error;
    to.set_option(tcp::no_delay(true), error);
    do {
      const std::size_t size = co_await from.async_read_some(asio::buffer(buffer), into(error));
      pass_bytes(to, {buffer.data(), size});
    } while (!error);
  }

  asio::awaitable<void> forward_datagrams() {
    std::array<char, 2048> buffer{};
    for (udp::endpoint client;;) {
      const std::size_t size =
          co_await datagrams_.async_receive_from(asio::buffer(buffer), client, asio::use_awaitable);
      const auto [entry, is_new] = stand_ins_.try_emplace(client, io_, udp::endpoint(loopback_, 0));
      if (is_new) spawn(return_datagrams(entry->second, client));
      pass_datagram(entry->second, {loopback_, server_port_}, {buffer.data(), size});
    }
  }

  asio::awaitable<void> return_datagrams(udp::socket& stand_in, udp::endpoint client) {
    for (std::array<char, 2048> buffer{};;) {
      const std::size_t size =
          co_await stand_in.async_receive(asio::buffer(buffer), asio::use_awaitable);
      pass_datagram(datagrams_, client, {buffer.data(), size});
    }
  }

  asio::signal_set breaks_{io_, SIGUSR1};
  asio::signal_set stops_{io_, SIGTERM};
  tcp::acceptor acceptor_{io_};
  udp::socket datagrams_{io_, udp::v4()};
  std::deque<tcp::socket> streams_;
  std::map<udp::endpoint, udp::socket> stand_ins_;  // each speaks to the server for one client
};

}  // namespace framelock::server
