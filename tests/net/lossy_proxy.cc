// bad_line PORT: forwards TCP and UDP to that port of 127.0.0.1 as a bad connection would, with a
// round trip of 150 ms, 30 ms of jitter each way and 5% loss. SIGUSR1 breaks every TCP connection.

#include <fmt/core.h>

#include <csignal>
#include <deque>
#include <map>

#include "net/server/shell/asio.h"
#include "tests/net/fake/random.h"

// After asio.h, which includes what they need.
#include <boost/asio/signal_set.hpp>
#include <boost/asio/write.hpp>

namespace framelock::server {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr int loss_percent = 5;
constexpr auto lifetime = 10min;

class BadLine {
 public:
  explicit BadLine(std::uint16_t server_port) : server_port_(server_port) {
    // The port that the system picks for TCP may be taken for UDP.
    for (error_code error = asio::error::address_in_use; error == asio::error::address_in_use;) {
      acceptor_ = tcp::acceptor(io_, {loopback_, 0});
      datagrams_.bind({loopback_, acceptor_.local_endpoint().port()}, error);
    }
  }

  void run() {
    fmt::print("listening on 127.0.0.1:{}\n", acceptor_.local_endpoint().port());
    std::fflush(stdout);
    spawn(accept_all(acceptor_, [this](tcp::socket client) { bridge(std::move(client)); }));
    spawn(forward_datagrams());
    breaks_.async_wait([this](error_code, int) {
      for (tcp::socket& stream : streams_) stream.close();
    });
    io_.run_for(lifetime);
  }

 private:
  void spawn(asio::awaitable<void> task) { server::spawn(io_.get_executor(), std::move(task)); }

  Clock::time_point arrival() {
    return Clock::now() + std::chrono::milliseconds(random_.between(45, 105));
  }

  void at(Clock::time_point time, std::function<void()> action) {
    const auto timer = std::make_shared<asio::steady_timer>(io_, time);
    timer->async_wait([timer, action = std::move(action)](error_code) { action(); });
  }

  void bridge(tcp::socket accepted) {
    tcp::socket& client = streams_.emplace_back(std::move(accepted));
    tcp::socket& server = streams_.emplace_back(io_);
    error_code refused;
    server.connect({loopback_, server_port_}, refused);
    spawn(forward_stream(client, server));
    spawn(forward_stream(server, client));
  }

  // A lost segment comes late, and holds up those behind it.
  asio::awaitable<void> forward_stream(tcp::socket& from, tcp::socket& to) {
    std::array<char, 4096> buffer{};
    Clock::time_point last;
    error_code error;
    to.set_option(tcp::no_delay(true), error);
    do {
      const std::size_t size = co_await from.async_read_some(asio::buffer(buffer), into(error));
      last = std::max(last + 1us, arrival() + (random_.chance(loss_percent) ? 350ms : 0ms));
      at(last, [&to, bytes = std::string(buffer.data(), size)] {
        error_code gone;
        asio::write(to, asio::buffer(bytes), gone);
        if (bytes.empty()) to.shutdown(tcp::socket::shutdown_send, gone);
      });
    } while (!error);
  }

  void send_late(udp::socket& from, const udp::endpoint& to, std::string bytes) {
    if (random_.chance(loss_percent)) return;
    at(arrival(), [&from, to, bytes = std::move(bytes)] {
      error_code lost;
      from.send_to(asio::buffer(bytes), to, 0, lost);
    });
  }

  asio::awaitable<void> forward_datagrams() {
    std::array<char, 2048> buffer{};
    for (udp::endpoint client;;) {
      const std::size_t size =
          co_await datagrams_.async_receive_from(asio::buffer(buffer), client, asio::use_awaitable);
      const auto [entry, is_new] = stand_ins_.try_emplace(client, io_, udp::endpoint(loopback_, 0));
      if (is_new) spawn(return_datagrams(entry->second, client));
      send_late(entry->second, {loopback_, server_port_}, {buffer.data(), size});
    }
  }

  asio::awaitable<void> return_datagrams(udp::socket& stand_in, udp::endpoint client) {
    for (std::array<char, 2048> buffer{};;) {
      const std::size_t size =
          co_await stand_in.async_receive(asio::buffer(buffer), asio::use_awaitable);
      send_late(datagrams_, client, {buffer.data(), size});
    }
  }

  asio::io_context io_{1};
  asio::ip::address loopback_ = asio::ip::address_v4::loopback();
  std::uint16_t server_port_;
  testing::Random random_{1};
  asio::signal_set breaks_{io_, SIGUSR1};
  tcp::acceptor acceptor_{io_};
  udp::socket datagrams_{io_, udp::v4()};
  std::deque<tcp::socket> streams_;
  std::map<udp::endpoint, udp::socket> stand_ins_;  // each speaks to the server for one client
};

}  // namespace
}  // namespace framelock::server

int main(int, char** argv) try {
  framelock::server::BadLine(static_cast<std::uint16_t>(std::stoul(argv[1]))).run();
} catch (const std::exception& error) {
  fmt::print(stderr, "bad_line: {}\n", error.what());
  return 1;
}
