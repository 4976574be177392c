#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <optional>
#include <string_view>
#include <thread>

#include "net/secure/socket.h"
#include "net/server/shell/asio.h"
#include "net/server/shell/http_limits.h"
#include "net/server/shell/serve.h"
#include "net/server/threads/log.h"

namespace framelock::server {

// This holds the server's certificate, and runs handshakes in a thread of its own, since one can
// take longer than a game can wait. That thread also looks for a renewed certificate.
class TlsAcceptor {
 public:
  // Throws std::runtime_error if it can get no certificate.
  TlsAcceptor(asio::io_context& io, const Options& options, Log& log);
  ~TlsAcceptor();

  const secure::Fingerprint& fingerprint() const { return identity_.fingerprint; }

  // Starts the handshake and returns true, unless too many wait or the peer's address has had too
  // many.
  bool accept(const Peer& peer, secure::Socket& socket, std::string_view first_bytes,
              secure::Socket::Done done);
  void tick(Time now);

  // Reads the operator's certificate again now. That also happens every few seconds.
  void reload();

 private:
  struct Pems {
    secure::PemFile chain;
    secure::PemFile key;

    bool operator==(const Pems&) const = default;
  };

  Pems read_files() const;
  void look_for_renewal();

  asio::io_context& io_;
  Log& log_;
  std::optional<CertificateFiles> files_;
  secure::ServerIdentity identity_;
  std::map<Peer::Ip, HandshakeRate> rates_;
  std::atomic<int> waiting_ = 0;  // handshakes that the worker has yet to reach
  Time next_reload_{};

  // Only the worker uses these two.
  Pems last_read_;
  std::string last_failure_;

  asio::io_context worker_{1};
  std::thread thread_;
};

}  // namespace framelock::server
