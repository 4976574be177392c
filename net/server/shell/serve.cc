#include "net/server/shell/serve.h"

#include <fmt/core.h>
#include <ifaddrs.h>
#include <malloc.h>
#include <net/if.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <set>
#include <thread>
#include <unordered_map>

#include "net/server/server.h"
#include "net/server/shell/asio.h"
#include "net/server/shell/datagram_sessions.h"
#include "net/server/shell/datagrams.h"
#include "net/server/shell/metrics_endpoint.h"
#include "net/server/shell/stream.h"
#include "net/server/shell/tls_acceptor.h"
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

std::set<Peer::Ip> parse_proxies(const std::vector<std::string>& texts) {
  std::set<Peer::Ip> proxies;
  for (const std::string& text : texts) {
    error_code error;
    proxies.insert(to_ip(asio::ip::make_address(text, error)));
    if (error) {
      throw std::runtime_error(
          fmt::format("a trusted proxy is an IP address, such as 127.0.0.1, and not '{}'", text));
    }
  }
  return proxies;
}

// Returns the address at which other machines are likeliest to reach one that listens on all.
asio::ip::address outward_address() {
  ifaddrs* first = nullptr;
  getifaddrs(&first);
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
    if ((each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) continue;
    return asio::ip::address_v4(
        ntohl(reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr.s_addr));
  }
  return asio::ip::address_v4::loopback();
}

std::string page_address(tcp::endpoint listener) {
  // Plain HTTP spares a browser on this machine the warning about the certificate.
  const std::string_view scheme = listener.address().is_loopback() ? "http" : "https";
  if (listener.address().is_unspecified()) listener.address(outward_address());
  return fmt::format("{}://{}/", scheme, address_of(listener));
}

class Shell final : public ServerIo, Stream::Owner {
 public:
  Shell(asio::io_context& io, const Options& options, const Limits& limits,
        std::pair<tcp::acceptor, udp::socket> sockets)
      : io_(io),
        proxies_(parse_proxies(options.trusted_proxies)),
        tls_(io, options, log_),
        site_(options.page, options.public_url),
        matches_(options.matches, max_unwritten_bytes),
        acceptor_(std::move(sockets.first)),
        datagrams_(std::move(sockets.second)),
        sessions_(static_cast<std::size_t>(limits.connections)),
        ticker_(io),
        max_connections_(limits.connections),
        server_(*this, limits, options.public_url ? to_string(*options.public_url) : "") {
    if (limits.connections == options.limits.connections) return;
    log_.write(Severity::warning,
               fmt::format("the limit on open files allows {} connections", limits.connections));
  }

  tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }
  bool is_running() const { return acceptor_.is_open(); }
  TlsAcceptor& tls() { return tls_; }
  const Metrics& metrics() const { return server_.metrics(); }

  // Waking up costs more than a datagram does. So a busy server sleeps between batches, where no
  // packet wakes it, and only an idle one waits on its sockets.
  void run() {
    spawn(io_.get_executor(),
          accept_all(acceptor_, [this](tcp::socket socket) { admit(std::move(socket)); }));
    spawn(io_.get_executor(), run_ticks());
    while (is_running()) {
      const auto next_batch = std::chrono::steady_clock::now() + batch_interval;
      if (serve_batch()) {
        std::this_thread::sleep_until(next_batch);
      } else if (is_running()) {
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
    Stream& stream = *streams_.at(id);
    if (stream.is_web_socket()) return stream.close(may_linger() ? linger_time : Time{});
    // A newcomer that is turned away gets the time to ask, so that it can be told why.
    const bool may_ask = id == asking_ && may_linger() && std::ssize(refused_) < max_refusals;
    if (may_ask) refused_.insert(id);
    stream.close(may_ask ? refusal_time : Time{});
  }

  void send_datagram(const Peer& to, std::string_view bytes) override {
    if (const auto sealed = sessions_.seal(to, bytes)) datagrams_.queue(to, *sealed);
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
  // No other limit counts the connections that have been closed.
  bool may_linger() const { return std::ssize(streams_) <= max_connections_ + max_refusals; }

  void admit(tcp::socket socket) {
    error_code gone;
    const tcp::endpoint from = socket.remote_endpoint(gone);
    if (gone) return;
    const ConnectionId id = ++last_id_;
    Peer peer = to_peer(from);
    peer.is_proxy = proxies_.contains(peer.ip);
    streams_[id] =
        std::make_shared<Stream>(static_cast<Owner&>(*this), id, peer, std::move(socket));
    streams_[id]->start();
    asking_ = id;
    server_.on_connected(id, peer, steady_time());
    asking_ = 0;
  }

  bool accept_tls(const Peer& peer, secure::Socket& socket, std::string_view first_bytes,
                  secure::Socket::Done done) override {
    return tls_.accept(peer, socket, first_bytes, std::move(done));
  }

  const Site& site() const override { return site_; }

  bool on_request(ConnectionId id, const Peer& client) override {
    asking_ = id;
    const bool may_go_on = server_.on_request(id, client, steady_time());
    asking_ = 0;
    return may_go_on;
  }

  std::string on_upgrade(ConnectionId id, const Peer& client, const Upgrade& upgrade) override {
    if (!upgrade.wants_datagrams) return {};
    // A client that dialled the server itself knows best, since a router may have mapped the port.
    return sessions_.start(id, client, upgrade.is_forwarded ? port_ : 0).bytes();
  }

  void on_bytes(ConnectionId id, std::string_view bytes) override {
    server_.on_bytes(id, bytes, steady_time());
  }

  void on_finished(ConnectionId id, std::string_view failure) override {
    if (!failure.empty()) {
      log_.write(Severity::error, fmt::format("closed connection {}: {}", id, failure));
    }
    server_.on_disconnected(id);
    if (!may_linger()) streams_.at(id)->close(Time{});
  }

  void on_closed(ConnectionId id) override {
    sessions_.on_disconnected(id, steady_time());
    refused_.erase(id);
    streams_.erase(id);
  }

  void take_datagram(const Peer& from, std::string_view bytes, Time now) {
    if (const auto opened = sessions_.open(from, bytes, now)) {
      return server_.on_datagram(opened->from, opened->message, now);
    }
    ++server_.metrics().datagrams_received;
    ++server_.metrics().datagrams_ignored;
  }

  // Returns whether there is likely to be more to do at once.
  bool serve_batch() {
    // The bound stops a flood on the streams from keeping datagrams waiting.
    const Time deadline = steady_time() + 2 * batch_interval;
    Time now{};
    do now = steady_time();
    while (now < deadline && io_.poll_one() != 0);
    const bool got_datagrams = datagrams_.receive(
        [&](const Peer& from, std::string_view bytes) { take_datagram(from, bytes, now); });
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
    while (is_running()) {
      matches_.report_failures();
      server_.metrics().log_lines_dropped = log_.count_dropped();
      const Time now = steady_time();
      server_.tick(now);
      sessions_.tick(now);
      tls_.tick(now);
      ticker_.expires_after(tick_interval);
      error_code cancelled;
      co_await ticker_.async_wait(into(cancelled));
    }
  }

  asio::io_context& io_;
  Log log_{max_unwritten_lines};
  std::set<Peer::Ip> proxies_;
  TlsAcceptor tls_;
  Site site_;
  MatchFolder matches_;
  tcp::acceptor acceptor_;
  std::uint16_t port_ = acceptor_.local_endpoint().port();
  Datagrams datagrams_;
  DatagramSessions sessions_;
  bool awaits_datagram_ = false;
  asio::steady_timer ticker_;
  int max_connections_;
  std::unordered_map<ConnectionId, std::shared_ptr<Stream>> streams_;
  ConnectionId last_id_ = 0;
  ConnectionId asking_ = 0;         // the connection that the server is deciding whether to admit
  std::set<ConnectionId> refused_;  // those that are yet to be told why
  Server server_;
};

asio::awaitable<void> reload_on(asio::signal_set& signals, Shell& shell) {
  while (shell.is_running()) {
    error_code cancelled;
    co_await signals.async_wait(into(cancelled));
    if (!cancelled) shell.tls().reload();
  }
}

}  // namespace

void serve(const Options& options, std::ostream& out) {
  const Limits limits = limits_within(prepare_process(), options);
  asio::io_context io(1);
  asio::signal_set signals(io, SIGTERM, SIGINT);
  asio::signal_set renewals(io);
  if (options.certificate) renewals.add(SIGHUP);
  auto sockets = listen_both(io, options.listen);
  tcp::acceptor scrapes = options.metrics ? listen(io, *options.metrics) : tcp::acceptor(io);
  Shell shell(io, options, limits, std::move(sockets));

  out << "listening on " << address_of(shell.endpoint()) << '\n';
  if (scrapes.is_open()) {
    serve_metrics(scrapes, shell.metrics());
    out << "metrics on " << address_of(scrapes.local_endpoint()) << '\n';
  }
  out << "page "
      << (options.public_url ? to_string(*options.public_url) : page_address(shell.endpoint()))
      << "\nfingerprint " << to_string(shell.tls().fingerprint()) << '\n';
  out.flush();
  spawn(io.get_executor(), reload_on(renewals, shell));
  signals.async_wait([&](error_code, int) {
    renewals.cancel();
    scrapes.close();
    shell.stop();
  });
  shell.run();
  shell.finish();
}

}  // namespace framelock::server
