#include "net/secure/socket.h"

#include <sys/socket.h>

#include <algorithm>
#include <atomic>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <optional>

#include "net/protocol/protocol.h"

namespace framelock::secure {
namespace {

// This counts bytes that may yet be wasted.
struct Allowance {
  bool spend(std::size_t bytes) {
    const protocol::Time now = protocol::steady_time();
    const std::chrono::duration<double> passed = now - std::exchange(spent_at, now);
    left = std::min(burst, left + per_second * passed.count()) - static_cast<double>(bytes);
    return left >= 0;
  }

  double burst;
  double per_second;
  double left = burst;
  protocol::Time spent_at = protocol::steady_time();
};

// This layer lies beneath TLS, where it sees every byte before any work is spent on it.
struct RawSocket {
  using executor_type = tcp::socket::executor_type;
  using lowest_layer_type = tcp::socket::lowest_layer_type;

  // This bounds the work that one read can bring.
  static constexpr std::size_t max_read_bytes = 4096;
  // A read costs as much as this many bytes, so that a trickle is no cheaper for its sender.
  static constexpr std::size_t read_cost = 16;

  executor_type get_executor() { return socket.get_executor(); }
  lowest_layer_type& lowest_layer() { return socket.lowest_layer(); }

  template <class Handler>
  void async_read_some(asio::mutable_buffer bytes, Handler&& handler) {
    auto check = [this, next = std::forward<Handler>(handler)](error_code error,
                                                               std::size_t size) mutable {
      if (is_aborted) return next(asio::error::operation_aborted, 0);
      if (allowance && !allowance->spend(size + read_cost)) {
        return next(asio::error::no_buffer_space, 0);
      }
      next(error, size);
    };
    socket.async_read_some(asio::buffer(bytes, max_read_bytes), in_turn(std::move(check)));
  }

  template <class Handler>
  void async_write_some(asio::const_buffer bytes, Handler&& handler) {
    socket.async_write_some(bytes, in_turn(std::forward<Handler>(handler)));
  }

  // Returns a handler that runs in the worker during a server's handshake, and at once otherwise.
  template <class Handler>
  auto in_turn(Handler handler) {
    return [this, next = std::move(handler)](error_code error, std::size_t size) mutable {
      if (worker == nullptr) return next(error, size);
      asio::post(*worker,
                 [later = Completion(std::move(next)), error, size] { later(error, size); });
    };
  }

  tcp::socket socket;
  asio::io_context* worker = nullptr;
  std::optional<Allowance> allowance;
  std::atomic<bool> is_aborted = false;
};

}  // namespace

struct Socket::Parts {
  explicit Parts(tcp::socket connected) : raw{std::move(connected)} {}

  asio::ssl::stream<RawSocket&>& start_tls(const TlsContext& context) {
    SSL_CTX_up_ref(context.get());
    asio::ssl::context reference(context.get());
    return tls.emplace(raw, reference);
  }

  RawSocket raw;
  std::optional<asio::ssl::stream<RawSocket&>> tls;
};

Socket::Socket(tcp::socket connected) : parts_(std::make_unique<Parts>(std::move(connected))) {
  error_code ignored;
  tcp_socket().set_option(tcp::no_delay(true), ignored);
}

Socket::~Socket() = default;

tcp::socket& Socket::tcp_socket() { return parts_->raw.socket; }

void Socket::accept_tls(const TlsContext& context, std::string_view first_bytes,
                        asio::io_context& worker, Done done) {
  RawSocket& raw = parts_->raw;
  raw.worker = &worker;
  parts_->start_tls(context).async_handshake(
      asio::ssl::stream_base::server, asio::const_buffer(first_bytes.data(), first_bytes.size()),
      [&raw, done = std::move(done)](error_code error, std::size_t) mutable {
        raw.worker = nullptr;
        asio::post(raw.get_executor(), [done = std::move(done), error] { done(error); });
      });
}

void Socket::connect_tls(const TlsContext& context, const std::string& host, Done done) {
  auto& tls = parts_->start_tls(context);
  expect_host(*tls.native_handle(), host);
  tls.async_handshake(asio::ssl::stream_base::client, std::move(done));
}

PeerCertificate Socket::certificate() const {
  return peer_certificate(*parts_->tls.value().native_handle());
}

void Socket::read_some(asio::mutable_buffer bytes, Completion done) {
  if (parts_->tls) return parts_->tls->async_read_some(bytes, std::move(done));
  parts_->raw.async_read_some(bytes, std::move(done));
}

void Socket::write_some(asio::const_buffer bytes, Completion done) {
  if (parts_->tls) return parts_->tls->async_write_some(bytes, std::move(done));
  parts_->raw.async_write_some(bytes, std::move(done));
}

void Socket::limit_overhead(std::size_t burst, std::size_t per_second) {
  parts_->raw.allowance = Allowance{static_cast<double>(burst), static_cast<double>(per_second)};
}

void Socket::credit(std::size_t useful_bytes) {
  // The extra pays for the framing of a fast upload.
  constexpr double extra = 1.0 / 16;
  auto& allowance = parts_->raw.allowance;
  if (allowance) allowance->left += static_cast<double>(useful_bytes) * (1 + extra);
}

void Socket::charge(std::size_t bytes) {
  auto& allowance = parts_->raw.allowance;
  if (allowance && !allowance->spend(bytes)) abort();
}

// Closing the descriptor would race with the worker.
void Socket::abort() {
  parts_->raw.is_aborted = true;
  shutdown(tcp_socket().native_handle(), SHUT_RDWR);
}

bool is_not_tls(error_code error) {
  const int reason = ERR_GET_REASON(static_cast<unsigned>(error.value()));
  return error.category() == asio::error::get_ssl_category() &&
         (reason == SSL_R_WRONG_VERSION_NUMBER || reason == SSL_R_PACKET_LENGTH_TOO_LONG);
}

bool is_hang_up(error_code error) {
  return error == asio::error::eof || error == asio::ssl::error::stream_truncated;
}

}  // namespace framelock::secure
