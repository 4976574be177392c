#include "net/server/shell/serve.h"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>
#include <unordered_map>

#include "net/server/server.h"
#include "net/server/shell/asio.h"
#include "net/server/shell/datagrams.h"
#include "net/server/shell/metrics_endpoint.h"
#include "net/server/shell/stream.h"
#include "net/server/threads/log.h"
#include "net/server/threads/match_folder.h"

// This must follow asio.h, which includes what it needs.
#include <boost/asio/signal_set.hpp>

namespace framelock::server {
namespace {

using protocol::steady_time;

std::string address_of(const tcp::endpoint& endpoint) {
  return to_string(protocol::Address{endpoint.address().to_string(), endpoint.port()});
}

std::runtime_error cannot_listen(const protocol::Address& address, const error_code& error) {
  return std::runtime_error(
      fmt::format("cannot listen on {}: {}", to_string(address), error.message()));
}

tcp::acceptor listen(asio::io_context& io, const protocol::Address& address) try {
  return {io, *tcp::resolver(io).resolve(address.host, std::to_string(address.port)).begin()};
} catch (const boost::system::system_error& failure) {
  throw cannot_listen(address, failure.code());
}

// Listens for TCP and UDP on one port.
std::pair<tcp::acceptor, udp::socket> listen_both(asio::io_context& io,
                                                  const protocol::Address& address) {
  // The port that the system picks for TCP may be taken for UDP.
  for (int tries_left = address.port == 0 ? 20 : 1;;) {
    tcp::acceptor acceptor = listen(io, address);
    const udp::endpoint same(acceptor.local_endpoint().address(), acceptor.local_endpoint().port());
    udp::socket socket(io, same.protocol());
    error_code error;
    if (!socket.bind(same, error)) return {std::move(acceptor), std::move(socket)};
    if (--tries_left == 0) throw cannot_listen(address, error);
  }
}

// Returns how many descriptors it may have open.
rlim_t prepare_process() {
  // Neither a closed log nor a file at its size limit is a reason to stop the games.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Each thread would reserve 64 MiB of addresses, which counts against a cap on memory.
  mallopt(M_ARENA_MAX, 1);
  // Every connection and every match takes a descriptor, and the usual soft limit is 1024.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NOFILE, &files);
  return files.rlim_cur;
}

// Silent connections are evicted at the limit on connections, so it must be below the system's.
Limits limits_within(rlim_t descriptors, const Options& options) {
  const rlim_t set_aside = 16 + (options.metrics ? max_scrapers : 0);
  // Every two players need a third descriptor for their match.
  const rlim_t connections = (std::max(descriptors, set_aside + 3) - set_aside) / 3 * 2;
  Limits limits = options.limits;
  limits.connections = static_cast<int>(std::min<rlim_t>(limits.connections, connections));
  return limits;
}

class Shell final : public ServerIo {
 public:
  Shell(asio::io_context& io, const Options& options, const Limits& limits,
        std::pair<tcp::acceptor, udp::socket> sockets)
      : io_(io),
        matches_(options.matches, max_unwritten_bytes),
        acceptor_(std::move(sockets.first)),
        datagrams_(std::move(sockets.second)),
        ticker_(io),
        max_connections_(limits.connections),
        server_(*this, limits) {
    if (limits.connections == options.limits.connections) return;
    log_.write(Severity::warning,
               fmt::format("the limit on open files allows {} connections", limits.connections));
  }

  std::string address() const { return address_of(acceptor_.local_endpoint()); }
  const Metrics& metrics() const { return server_.metrics(); }

  // Waking up costs more than a datagram does. So a busy server sleeps between batches, where no
  // packet wakes it, and only an idle one waits on its sockets.
  void run() {
    spawn(io_.get_executor(),
          accept_all(acceptor_, [this](tcp::socket socket) { admit(std::move(socket)); }));
    spawn(io_.get_executor(), run_ticks());
    while (acceptor_.is_open()) {
      const auto next_batch = std::chrono::steady_clock::now() + batch_interval;
      if (serve_batch()) {
        std::this_thread::sleep_until(next_batch);
      } else if (acceptor_.is_open()) {
        wait_for_event();
      }
    }
    io_.run();
  }

  void stop() {
    log_.write(Severity::info, "shutting down");
    acceptor_.close();
    datagrams_.socket().close();
    ticker_.cancel();
    server_.shut_down(steady_time());
  }

  std::size_t send(ConnectionId id, std::string_view bytes) override {
    return streams_.at(id)->send(bytes);
  }

  void close(ConnectionId id) override {
    streams_.at(id)->close(/*may_linger=*/std::ssize(streams_) <= max_connections_ + 1);
  }

  void send_datagram(const Peer& to, std::string_view bytes) override {
    datagrams_.queue(to, bytes);
  }

  Append open_match(std::string_view name, OnFailure on_failure) override {
    const std::filesystem::path path = matches_.path_for(name);
    log_.write(Severity::info, fmt::format("recording {}", path.string()));
    return matches_.create(path, std::move(on_failure));
  }

  Condition when_written() override { return matches_.when_written(); }

  std::string random(std::size_t count) override {
    std::string bytes(count, '\0');
    if (getentropy(bytes.data(), count) != 0)
      throw std::system_error(errno, std::generic_category());
    return bytes;
  }

  void log(Severity severity, std::string_view line) override { log_.write(severity, line); }

  // Gives the disk and the log a moment each, since either may have stalled for good.
  void finish() {
    constexpr std::chrono::seconds disk_timeout{5};
    constexpr std::chrono::seconds log_timeout{1};
    if (!matches_.finish(disk_timeout)) {
      log_.write(Severity::error, "the disk has stalled, so some matches lack their ends");
    }
    // The usual way out would wait for the lock on standard error, which the log's thread holds.
    if (!log_.finish(log_timeout)) std::_Exit(EXIT_SUCCESS);
  }

 private:
  void admit(tcp::socket socket) {
    error_code gone;
    const tcp::endpoint from = socket.remote_endpoint(gone);
    if (gone) return;
    const ConnectionId id = ++last_id_;
    streams_[id] = std::make_shared<Stream>(std::move(socket));
    streams_[id]->start(
        [this, id](std::string_view bytes) { server_.on_bytes(id, bytes, steady_time()); },
        [this, id](std::string_view failure) {
          if (!failure.empty()) {
            log_.write(Severity::error, fmt::format("closed connection {}: {}", id, failure));
          }
          server_.on_disconnected(id);
          streams_.erase(id);
        });
    server_.on_connected(id, to_peer(from), steady_time());
  }

  // Returns whether there is likely to be more to do at once.
  bool serve_batch() {
    // The bound stops a flood on the streams from keeping datagrams waiting.
    constexpr int most_events = 512;
    for (int events = 0; events < most_events && io_.poll_one() != 0;) ++events;
    const Time now = steady_time();
    const bool got_datagrams = datagrams_.receive(
        [&](const Peer& from, std::string_view bytes) { server_.on_datagram(from, bytes, now); });
    const bool holds_relays = server_.flush(now);
    datagrams_.send_queued();
    return got_datagrams || holds_relays;
  }

  void wait_for_event() {
    if (!std::exchange(awaits_datagram_, true)) {
      datagrams_.socket().async_wait(udp::socket::wait_read,
                                     [this](error_code) { awaits_datagram_ = false; });
    }
    io_.run_one();
  }

  asio::awaitable<void> run_ticks() {
    while (acceptor_.is_open()) {
      matches_.report_failures();
      server_.metrics().log_lines_dropped = log_.count_dropped();
      server_.tick(steady_time());
      ticker_.expires_after(tick_interval);
      error_code cancelled;
      co_await ticker_.async_wait(into(cancelled));
    }
  }

  asio::io_context& io_;
  Log log_{max_unwritten_lines};
  MatchFolder matches_;
  tcp::acceptor acceptor_;
  Datagrams datagrams_;
  bool awaits_datagram_ = false;
  asio::steady_timer ticker_;
  int max_connections_;
  std::unordered_map<ConnectionId, std::shared_ptr<Stream>> streams_;
  ConnectionId last_id_ = 0;
  Server server_;
};

}  // namespace

void serve(const Options& options, std::ostream& out) {
  const Limits limits = limits_within(prepare_process(), options);
  asio::io_context io(1);
  asio::signal_set signals(io, SIGTERM, SIGINT);
  auto sockets = listen_both(io, options.listen);
  tcp::acceptor scrapes = options.metrics ? listen(io, *options.metrics) : tcp::acceptor(io);
  Shell shell(io, options, limits, std::move(sockets));

  out << "listening on " << shell.address() << '\n';
  if (scrapes.is_open()) {
    serve_metrics(scrapes, shell.metrics());
    out << "metrics on " << address_of(scrapes.local_endpoint()) << '\n';
  }
  out.flush();
  signals.async_wait([&](error_code, int) {
    scrapes.close();
    shell.stop();
  });
  shell.run();
  shell.finish();
}

}  // namespace framelock::server
