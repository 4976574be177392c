#pragma once

// This header includes the parts of Asio that the shell uses, and has the helpers its files share.

#include <utility>  // Asio 1.74 uses it without including it

#include <boost/asio/awaitable.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>

#include "net/server/server_io.h"

namespace framelock::server {

namespace asio = boost::asio;
using asio::ip::tcp;
using asio::ip::udp;
using boost::system::error_code;

// Makes a `co_await` put its failure in `error` instead of throwing it.
inline auto into(error_code& error) { return asio::redirect_error(asio::use_awaitable, error); }

// A failure ends the event loop, where `asio::detached` would swallow it.
inline void spawn(const auto& executor, asio::awaitable<void> task) {
  asio::co_spawn(executor, std::move(task), [](const std::exception_ptr& failure) {
    if (failure) std::rethrow_exception(failure);
  });
}

inline Peer::Ip to_ip(const asio::ip::address& ip) {
  return (ip.is_v4() ? make_address_v6(asio::ip::v4_mapped, ip.to_v4()) : ip.to_v6()).to_bytes();
}

inline asio::ip::address to_address(const Peer::Ip& ip) {
  const asio::ip::address_v6 address(ip);
  if (address.is_v4_mapped()) return make_address_v4(asio::ip::v4_mapped, address);
  return address;
}

inline Peer to_peer(const auto& endpoint) {
  const asio::ip::address ip = endpoint.address();
  return {.ip = to_ip(ip),
          .port = endpoint.port(),
          .scope = ip.is_v6() ? static_cast<std::uint32_t>(ip.to_v6().scope_id()) : 0};
}

inline udp::endpoint to_endpoint(const Peer& peer, bool is_v4) {
  const asio::ip::address_v6 ip(peer.ip, peer.scope);
  return is_v4 ? udp::endpoint(make_address_v4(asio::ip::v4_mapped, ip), peer.port)
               : udp::endpoint(ip, peer.port);
}

// Hands each new connection to `take`, until the acceptor is closed.
asio::awaitable<void> accept_all(tcp::acceptor& acceptor, auto take) {
  asio::steady_timer pause(acceptor.get_executor());
  while (acceptor.is_open()) {
    error_code error;
    tcp::socket socket = co_await acceptor.async_accept(into(error));
    if (!error) {
      take(std::move(socket));
    } else if (error != asio::error::operation_aborted) {
      // Most likely no descriptors are left, and trying again at once would spin.
      pause.expires_after(std::chrono::milliseconds(100));
      co_await pause.async_wait(into(error));
    }
  }
}

}  // namespace framelock::server
