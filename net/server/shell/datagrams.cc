#include "net/server/shell/datagrams.h"

#include <algorithm>

namespace framelock::server {

Datagrams::Batch::Batch() {
  for (std::size_t i = 0; i < capacity; ++i) {
    parts[i] = {bytes[i].data(), bytes[i].size()};
    headers[i].msg_hdr = {.msg_name = peers[i].data(),
                          .msg_namelen = static_cast<socklen_t>(peers[i].capacity()),
                          .msg_iov = &parts[i],
                          .msg_iovlen = 1};
  }
}

Datagrams::Datagrams(udp::socket socket)
    : socket_(std::move(socket)), is_v4_(socket_.local_endpoint().address().is_v4()) {
  constexpr int buffer_bytes = 4 << 20;  // the system caps it at net.core.rmem_max
  socket_.set_option(udp::socket::receive_buffer_size(buffer_bytes));
}

void Datagrams::receive(const Handler& handle) {
  constexpr int most_batches = 16;
  for (int batch = 0, count = Batch::capacity; batch < most_batches && count == Batch::capacity;
       ++batch) {
    count = recvmmsg(socket_.native_handle(), in_.headers.data(), Batch::capacity, MSG_DONTWAIT,
                     nullptr);
    for (int i = 0; i < count; ++i) {
      handle(to_peer(in_.peers[i]), {in_.bytes[i].data(), in_.headers[i].msg_len});
    }
  }
}

void Datagrams::queue(const Peer& to, std::string_view bytes) {
  if (queued_ == Batch::capacity) send_queued();
  const asio::ip::address_v6 ip(to.ip);
  out_.peers[queued_] = is_v4_ ? udp::endpoint(make_address_v4(asio::ip::v4_mapped, ip), to.port)
                               : udp::endpoint(ip, to.port);
  out_.parts[queued_].iov_len = bytes.copy(out_.bytes[queued_].data(), protocol::max_message_bytes);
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
