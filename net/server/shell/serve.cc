#include "net/server/shell/serve.h"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <unordered_map>

#include "net/server/server.h"
#include "net/server/shell/asio.h"
#include "net/server/shell/datagrams.h"
#include "net/server/shell/match_folder.h"
#include "net/server/shell/metrics_endpoint.h"
#include "net/server/shell/stream.h"

// After asio.h, which includes what it needs.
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

// TCP and UDP on one port.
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

// Every connection and every match takes a descriptor, and the usual soft limit is 1024.
void prepare_process() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  // Neither a closed log nor a file at its size limit is a reason to stop the games.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

class Shell final : public Outside {
 public:
  Shell(const Options& options, std::pair<tcp::acceptor, udp::socket> sockets)
      : matches_(options.matches),
        acceptor_(std::move(sockets.first)),
        datagrams_(std::move(sockets.second)),
        ticker_(acceptor_.get_executor()),
        server_(*this, options.limits) {}

  std::string address() const { return address_of(acceptor_.local_endpoint()); }
  const Metrics& metrics() const { return server_.metrics(); }

  void start() {
    spawn(accept_all(acceptor_, [this](tcp::socket socket) { admit(std::move(socket)); }));
    spawn(receive_datagrams());
    spawn(keep_time());
  }

  void stop() {
    log_.info("shutting down");
    acceptor_.close();
    datagrams_.socket().close();
    ticker_.cancel();
    server_.shut_down();
  }

  std::size_t send(ConnectionId id, std::string_view bytes) override {
    return streams_.at(id)->send(bytes);
  }

  void close(ConnectionId id) override { streams_.at(id)->close(); }

  void send_datagram(const Peer& to, std::string_view bytes) override {
    datagrams_.queue(to, bytes);
  }

  Append open_match(std::string_view code) override {
    const std::filesystem::path path = match_path(matches_, code);
    log_.info("recording {}", path.string());
    return create_match_file(path);
  }

  std::string random(std::size_t count) override {
    std::string bytes(count, '\0');
    if (getentropy(bytes.data(), count) != 0)
      throw std::system_error(errno, std::generic_category());
    return bytes;
  }

  void log(Severity severity, std::string_view line) override {
    constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
    log_.log(levels[static_cast<std::size_t>(severity)], "{}", line);
  }

 private:
  void spawn(asio::awaitable<void> task) {
    asio::co_spawn(acceptor_.get_executor(), std::move(task),
                   [](const std::exception_ptr& failure) {
                     if (failure) std::rethrow_exception(failure);
                   });
  }

  void admit(tcp::socket socket) {
    error_code gone;
    const tcp::endpoint from = socket.remote_endpoint(gone);
    if (gone) return;
    const ConnectionId id = ++last_id_;
    streams_[id] = std::make_shared<Stream>(std::move(socket));
    streams_[id]->start(
        [this, id](std::string_view bytes) {
          server_.on_bytes(id, bytes, steady_time());
          flush();
        },
        [this, id] {
          server_.on_disconnected(id);
          streams_.erase(id);
        });
    server_.on_connected(id, to_peer(from), steady_time());
  }

  asio::awaitable<void> receive_datagrams() {
    Time now{};
    const Datagrams::Handler handle = [&](const Peer& from, std::string_view bytes) {
      server_.on_datagram(from, bytes, now);
    };
    while (datagrams_.socket().is_open()) {
      error_code closed;
      co_await datagrams_.socket().async_wait(udp::socket::wait_read, into(closed));
      if (closed) continue;
      now = steady_time();
      datagrams_.receive(handle);
      flush();
    }
  }

  asio::awaitable<void> keep_time() {
    while (acceptor_.is_open()) {
      server_.tick(steady_time());
      ticker_.expires_after(tick_interval);
      error_code cancelled;
      co_await ticker_.async_wait(into(cancelled));
    }
  }

  void flush() {
    server_.flush(steady_time());
    datagrams_.send_queued();
  }

  spdlog::logger log_{"", std::make_shared<spdlog::sinks::stderr_color_sink_st>()};
  std::filesystem::path matches_;
  tcp::acceptor acceptor_;
  Datagrams datagrams_;
  asio::steady_timer ticker_;
  std::unordered_map<ConnectionId, std::shared_ptr<Stream>> streams_;
  ConnectionId last_id_ = 0;
  Server server_;
};

}  // namespace

void serve(const Options& options, std::ostream& out) {
  prepare_process();
  asio::io_context io(1);
  asio::signal_set signals(io, SIGTERM, SIGINT);
  Shell shell(options, listen_both(io, options.listen));
  tcp::acceptor scrapes = options.metrics ? listen(io, *options.metrics) : tcp::acceptor(io);
  prepare_match_folder(options.matches);

  shell.start();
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
  io.run();
}

}  // namespace framelock::server
