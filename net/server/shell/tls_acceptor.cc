#include "net/server/shell/tls_acceptor.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

#include "net/secure/state_file.h"
#include "net/server/connections.h"

namespace framelock::server {
namespace {

constexpr std::chrono::seconds reload_interval{5};

secure::PemFile own_certificate(const std::filesystem::path& named_folder, Log& log) {
  const std::filesystem::path path =
      (named_folder.empty() ? secure::default_state_folder() : named_folder) / "server.pem";
  // Reading comes first, so that the folder need not be writable once the file is there.
  if (std::string kept = secure::read_state_file(path); !kept.empty()) return {path, kept};
  try {
    return {path, secure::update_state_file(path, [](const std::string& kept) {
              return kept.empty() ? secure::make_self_signed() : kept;
            })};
  } catch (const std::system_error& failure) {
    const std::string why = fmt::format("cannot keep a certificate ({})", failure.what());
    if (!named_folder.empty()) throw std::runtime_error(why);
    log.write(Severity::warning, why +
                                     ", so players must accept a new one after each restart; give "
                                     "--state a folder that the server can write");
    return {path, secure::make_self_signed()};
  }
}

}  // namespace

TlsAcceptor::TlsAcceptor(asio::io_context& io, const Options& options, Log& log)
    : io_(io), log_(log), files_(options.certificate) {
  if (files_) {
    last_read_ = read_files();
  } else {
    last_read_.chain = last_read_.key = own_certificate(options.state, log);
  }
  identity_ = secure::load_identity(last_read_.chain, last_read_.key);
  thread_ = std::thread([this] {
    // Where there is one core, games come first.
    constexpr int niceness = 5;
    const auto self = static_cast<id_t>(gettid());
    setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + niceness);
    const auto keep_waiting = asio::make_work_guard(worker_);
    worker_.run();
  });
}

TlsAcceptor::~TlsAcceptor() {
  worker_.stop();
  thread_.join();
}

bool TlsAcceptor::accept(const Peer& peer, secure::Socket& socket, std::string_view first_bytes,
                         secure::Socket::Done done) {
  if (waiting_ == max_waiting_handshakes) return false;
  if (!peer.is_proxy && !rates_[origin_of(peer)].spend(protocol::steady_time())) return false;
  ++waiting_;
  asio::post(worker_, [this] { --waiting_; });
  socket.accept_tls(identity_.context, first_bytes, worker_, std::move(done));
  return true;
}

void TlsAcceptor::tick(Time now) {
  std::erase_if(rates_, [&](const auto& entry) { return entry.second.is_refilled(now); });
  if (now < next_reload_) return;
  next_reload_ = now + reload_interval;
  reload();
}

void TlsAcceptor::reload() {
  if (files_) asio::post(worker_, [this] { look_for_renewal(); });
}

TlsAcceptor::Pems TlsAcceptor::read_files() const {
  const auto read = [](const std::filesystem::path& path) {
    return secure::PemFile{path, secure::read_small_file(path)};
  };
  return {read(files_.value().chain), read(files_.value().key)};
}

// This runs in the worker, and hands what it finds to the server's thread.
void TlsAcceptor::look_for_renewal() try {
  // Opening a named pipe again would block every handshake.
  if (is_fifo(files_.value().chain) || is_fifo(files_.value().key)) return;
  const Pems pems = read_files();
  if (pems == last_read_) return;
  last_read_ = pems;
  asio::post(io_, [this, renewed = secure::load_identity(pems.chain, pems.key)] {
    identity_ = renewed;
    log_.write(Severity::info, "loaded the certificate " + to_string(renewed.fingerprint));
  });
  last_failure_.clear();
} catch (const std::runtime_error& failure) {
  if (std::exchange(last_failure_, failure.what()) == failure.what()) return;
  asio::post(io_, [this, why = last_failure_] {
    log_.write(Severity::error, why + "; the server goes on with the certificate that it had");
  });
}

}  // namespace framelock::server
