#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <cstddef>
#include <functional>
#include <string_view>

#include "net/secure/seal.h"
#include "net/server/shell/asio.h"

namespace framelock::server {

// This UDP socket moves datagrams in batches, since system calls are most of the server's work.
class Datagrams {
 public:
  using Handler = std::function<void(const Peer& from, std::string_view bytes)>;

  explicit Datagrams(udp::socket socket);

  udp::socket& socket() { return socket_; }

  // Hands over those that have come, up to a bound that leaves time for other work. So a server
  // that falls behind takes in more at once, and sends fewer and fuller relays. Returns
  // whether there were any.
  bool receive(const Handler& handle);

  void queue(const Peer& to, std::string_view bytes);

  // A datagram that the system will not take is lost, as any may be.
  void send_queued();

 private:
  struct Batch {
    static constexpr std::size_t capacity = 64;

    // This says which of the host's addresses a datagram came to, or is to leave from.
    struct LocalAddress {
      alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> bytes;
    };

    Batch();

    std::array<mmsghdr, capacity> headers{};
    std::array<iovec, capacity> parts{};
    std::array<udp::endpoint, capacity> peers{};
    std::array<LocalAddress, capacity> locals{};
    // The extra byte reveals a datagram that is too long.
    std::array<std::array<char, secure::max_sealed_bytes + 1>, capacity> bytes{};
  };

  udp::socket socket_;
  bool is_v4_;
  Batch in_;
  Batch out_;
  std::size_t queued_ = 0;
};

}  // namespace framelock::server
