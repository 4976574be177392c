#include "tools/inspect/debug/listener.h"

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "tools/base/error.h"

namespace framelock::debug {
namespace {

// A peer that reads nothing for this long is dropped.
constexpr timeval send_timeout{.tv_sec = 5};

void set_option(const process::Descriptor& socket, int level, int name, const auto& value) {
  setsockopt(socket.number(), level, name, &value, sizeof value);
}

class SocketConnection final : public Connection {
 public:
  SocketConnection(process::Descriptor socket, const process::Descriptor& listener)
      : socket_(std::move(socket)), listener_(listener) {
    set_option(socket_, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(socket_, SOL_SOCKET, SO_SNDTIMEO, send_timeout);
  }

  std::optional<std::string> receive() override { return receive_within(-1); }
  std::optional<std::string> poll() override { return receive_within(0); }
  void confirm() override { is_debugger_ = true; }

  void send(std::string_view bytes) override {
    while (!bytes.empty() && !is_gone_) {
      const ssize_t count =
          TEMP_FAILURE_RETRY(::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
      is_gone_ = count < 0;
      if (count > 0) bytes.remove_prefix(count);
    }
  }

 private:
  std::optional<std::string> receive_within(int milliseconds) {
    if (is_gone_) return std::nullopt;
    std::array<pollfd, 2> wanted{
        {{socket_.number(), POLLIN | POLLRDHUP}, {listener_.number(), POLLIN}}};
    const auto& [peer, newcomer] = wanted;
    ::poll(wanted.data(), wanted.size(), milliseconds);
    const bool is_taken = is_debugger_ && (peer.revents & POLLRDHUP) == 0;
    if (newcomer.revents != 0 && is_taken) close(::accept(listener_.number(), nullptr, nullptr));
    if (peer.revents != 0) {
      std::array<char, 4096> bytes;
      const ssize_t count = recv(socket_.number(), bytes.data(), bytes.size(), 0);
      if (count <= 0) return std::nullopt;
      return std::string(bytes.data(), count);
    }
    if (newcomer.revents != 0 && !is_debugger_) return std::nullopt;
    return "";
  }

  process::Descriptor socket_;
  const process::Descriptor& listener_;
  bool is_debugger_ = false;
  bool is_gone_ = false;
};

}  // namespace

Listener::Listener(std::uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  set_option(socket_, SOL_SOCKET, SO_REUSEADDR, 1);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (bind(socket_.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
      listen(socket_.number(), SOMAXCONN) == 0)
    return;
  throw InputError(fmt::format(
      "cannot listen on 127.0.0.1:{}: {}; give another --port, or --port 0 for a free one", port,
      errno == EADDRINUSE ? "the port is in use" : std::generic_category().message(errno)));
}

std::uint16_t Listener::port() const {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(socket_.number(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

std::unique_ptr<Connection> Listener::accept() {
  int peer = -1;
  do {
    peer = accept4(socket_.number(), nullptr, nullptr, SOCK_CLOEXEC);
  } while (peer < 0 && (errno == EINTR || errno == ECONNABORTED));
  return std::make_unique<SocketConnection>(process::Descriptor(peer), socket_);
}

}  // namespace framelock::debug
