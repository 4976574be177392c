#include "tools/dev/bench/net/echo.h"

#include <sys/wait.h>

#include <csignal>
#include <deque>
#include <thread>

#include "net/server/limits.h"
#include "net/server/shell/datagrams.h"

namespace framelock::bench {
namespace {

using server::Datagrams;
using server::Peer;

const server::udp::endpoint any_port(boost::asio::ip::address_v4::loopback(), 0);

std::string typical_of(const Traffic& traffic) {
  return std::string(traffic.bytes / traffic.datagrams, 'x');
}

[[noreturn]] void answer_for_ever(Datagrams& socket, const Traffic& up, const Traffic& down) {
  const std::string answer = typical_of(down);
  for (std::uint64_t owed = 0;;) {
    const auto next_batch = std::chrono::steady_clock::now() + server::batch_interval;
    const bool got_any = socket.receive([&](const Peer& from, std::string_view) {
      for (owed += down.datagrams; owed >= up.datagrams; owed -= up.datagrams) {
        socket.queue(from, answer);
      }
    });
    socket.send_queued();
    if (got_any) {
      std::this_thread::sleep_until(next_batch);
    } else {
      socket.socket().wait(server::udp::socket::wait_read);
    }
  }
}

}  // namespace

Echo::Echo(const Traffic& up, const Traffic& down, Time length) : up_(up), length_(length) {
  boost::asio::io_context io;
  Datagrams socket(server::udp::socket(io, any_port));
  port_ = socket.socket().local_endpoint().port();
  // The child must not remove the parent's sockets from a poll set that both would share.
  const int descriptor = socket.socket().release();
  pid_ = fork();
  if (pid_ < 0) throw std::system_error(errno, std::generic_category());
  if (pid_ == 0) {
    boost::asio::io_context own_io;
    Datagrams own(server::udp::socket(own_io, server::udp::v4(), descriptor));
    answer_for_ever(own, up, down);
  }
  close(descriptor);
}

Echo::~Echo() {
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Echo::play() const {
  const std::uint64_t players = up_.datagrams / (length_ / protocol::frame_time);
  boost::asio::io_context io;
  std::deque<Datagrams> sockets;
  while (sockets.size() * players_per_socket <= players) {
    sockets.emplace_back(server::udp::socket(io, {server::udp::v4(), 0}));
  }
  Peer echo{server::to_ip(any_port.address()), port_};
  const std::string question = typical_of(up_);
  const Time began = protocol::steady_time();
  for (std::uint64_t sent = 0; sent < up_.datagrams;) {
    const std::uint64_t due = up_.datagrams * (protocol::steady_time() - began) / length_;
    for (; sent < due; ++sent) {
      echo.local_ip = address_of_player(sent % players);
      sockets[sent % sockets.size()].queue(echo, question);
    }
    for (Datagrams& socket : sockets) {
      socket.send_queued();
      socket.receive([](const Peer&, std::string_view) {});
    }
  }
}

}  // namespace framelock::bench
