#pragma once

#include <utility>  // Asio 1.74 uses it without including it

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "net/secure/tls.h"

namespace framelock::secure {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

// This holds the handler of a read or a write. Unlike std::function, it takes one that cannot be
// copied, as Beast's cannot.
class Completion {
 public:
  template <std::invocable<error_code, std::size_t> Handler>
  Completion(Handler handler)  // NOLINT(google-explicit-constructor): as for std::function.
      : held_(std::make_unique<Holder<Handler>>(std::move(handler))) {}

  void operator()(error_code error, std::size_t size) const { held_->call(error, size); }

 private:
  struct Held {
    virtual ~Held() = default;
    virtual void call(error_code error, std::size_t size) = 0;
  };

  template <class Handler>
  struct Holder final : Held {
    explicit Holder(Handler&& given) : handler(std::move(given)) {}
    void call(error_code error, std::size_t size) override { handler(error, size); }

    Handler handler;
  };

  std::unique_ptr<Held> held_;
};

// This is a TCP connection, which is plain until a TLS handshake. It allows one read and one write
// at a time, and their handlers must keep it alive.
class Socket {
 public:
  using Done = std::function<void(error_code)>;

  explicit Socket(tcp::socket connected);
  ~Socket();

  tcp::socket& tcp_socket();

  // The handshake's arithmetic runs in `worker`, and `done` where the socket's other handlers do.
  // `first_bytes` are those that were already read.
  void accept_tls(const TlsContext& context, std::string_view first_bytes, asio::io_context& worker,
                  Done done);

  // Any certificate passes, so judge `certificate()` before you write.
  void connect_tls(const TlsContext& context, const std::string& host, Done done);
  PeerCertificate certificate() const;

  void read_some(asio::mutable_buffer bytes, Completion done);
  void write_some(asio::const_buffer bytes, Completion done);

  // From now on, reading fails once the peer has sent too many bytes that carry nothing. These are
  // all but those that `credit` reports, so one limit covers pings, empty frames and key updates.
  void limit_overhead(std::size_t burst, std::size_t per_second);
  void credit(std::size_t useful_bytes);
  void charge(std::size_t bytes);  // for work that is dearer than its size

  // Makes whatever is under way fail soon, even a handshake in another thread.
  void abort();

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

// Returns whether a client's handshake failed because the answer was not TLS at all.
bool is_not_tls(error_code error);

// Returns whether the other end has closed the connection, politely or not.
bool is_hang_up(error_code error);

}  // namespace framelock::secure
