#include "net/server/shell/datagrams.h"

#include <algorithm>
#include <cstring>

namespace framelock::server {
namespace {

// IPv4's four bytes end an address that is mapped into IPv6.
constexpr std::size_t mapped_prefix_bytes = 12;

Peer::Ip read_local_ip(const msghdr& message) {
  const cmsghdr* part = CMSG_FIRSTHDR(&message);
  if (part == nullptr) return {};
  if (part->cmsg_level == IPPROTO_IP) {
    in_pktinfo info{};
    std::memcpy(&info, CMSG_DATA(part), sizeof info);
    return to_ip(asio::ip::address_v4(ntohl(info.ipi_spec_dst.s_addr)));
  }
  Peer::Ip ip;
  std::memcpy(ip.data(), CMSG_DATA(part) + offsetof(in6_pktinfo, ipi6_addr), ip.size());
  return ip;
}

void write_control(msghdr& message, int level, int type, const auto& info) {
  message.msg_controllen = CMSG_SPACE(sizeof info);
  auto* part = static_cast<cmsghdr*>(message.msg_control);
  part->cmsg_len = CMSG_LEN(sizeof info);
  part->cmsg_level = level;
  part->cmsg_type = type;
  std::memcpy(CMSG_DATA(part), &info, sizeof info);
}

void write_local_ip(msghdr& message, const Peer::Ip& ip, bool is_v4) {
  if (ip == Peer::Ip{}) {
    message.msg_controllen = 0;
  } else if (is_v4) {
    in_pktinfo info{};
    std::memcpy(&info.ipi_spec_dst, &ip[mapped_prefix_bytes], sizeof info.ipi_spec_dst);
    write_control(message, IPPROTO_IP, IP_PKTINFO, info);
  } else {
    in6_pktinfo info{};
    std::memcpy(&info.ipi6_addr, ip.data(), ip.size());
    write_control(message, IPPROTO_IPV6, IPV6_PKTINFO, info);
  }
}

}  // namespace

Datagrams::Batch::Batch() {
  for (std::size_t i = 0; i < capacity; ++i) {
    parts[i] = {bytes[i].data(), bytes[i].size()};
    headers[i].msg_hdr = {.msg_name = peers[i].data(),
                          .msg_namelen = static_cast<socklen_t>(peers[i].capacity()),
                          .msg_iov = &parts[i],
                          .msg_iovlen = 1,
                          .msg_control = &locals[i],
                          .msg_controllen = sizeof locals[i]};
  }
}

Datagrams::Datagrams(udp::socket socket)
    : socket_(std::move(socket)), is_v4_(socket_.local_endpoint().address().is_v4()) {
  constexpr int buffer_bytes = 4 << 20;  // the system caps it at net.core.rmem_max
  socket_.set_option(udp::socket::receive_buffer_size(buffer_bytes));
  // A client takes answers only from the address that it asked, and the system might pick another.
  const int tells_local_ip = socket_.local_endpoint().address().is_unspecified() ? 1 : 0;
  setsockopt(socket_.native_handle(), is_v4_ ? IPPROTO_IP : IPPROTO_IPV6,
             is_v4_ ? IP_PKTINFO : IPV6_RECVPKTINFO, &tells_local_ip, sizeof tells_local_ip);
}

bool Datagrams::receive(const Handler& handle) {
  bool got_any = false;
  constexpr int most_batches = 16;
  for (int batch = 0, count = Batch::capacity; batch < most_batches && count == Batch::capacity;
       ++batch) {
    count = recvmmsg(socket_.native_handle(), in_.headers.data(), Batch::capacity, MSG_DONTWAIT,
                     nullptr);
    for (int i = 0; i < count; ++i) {
      Peer from = to_peer(in_.peers[i]);
      from.local_ip = read_local_ip(in_.headers[i].msg_hdr);
      in_.headers[i].msg_hdr.msg_controllen = sizeof in_.locals[i];
      handle(from, {in_.bytes[i].data(), in_.headers[i].msg_len});
      got_any = true;
    }
  }
  return got_any;
}

void Datagrams::queue(const Peer& to, std::string_view bytes) {
  if (queued_ == Batch::capacity) send_queued();
  out_.peers[queued_] = to_endpoint(to, is_v4_);
  out_.parts[queued_].iov_len = bytes.copy(out_.bytes[queued_].data(), secure::max_sealed_bytes);
  write_local_ip(out_.headers[queued_].msg_hdr, to.local_ip, is_v4_);
  ++queued_;
}

void Datagrams::send_queued() {
  for (std::size_t done = 0; done < queued_;) {
    const int sent = sendmmsg(socket_.native_handle(), &out_.headers[done],
                              static_cast<unsigned>(queued_ - done), MSG_DONTWAIT);
    done += static_cast<std::size_t>(std::max(sent, 1));
  }
  queued_ = 0;
}

}  // namespace framelock::server
