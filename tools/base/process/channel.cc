#include "tools/base/process/channel.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <system_error>

namespace framelock::process {
namespace {

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

// A descriptor can only travel beside at least one byte.
struct DescriptorMessage {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{.msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

}  // namespace

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0) throw_errno();
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::pair<Channel, Channel> Channel::make_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_errno();
  return {Channel(Descriptor(ends[0])), Channel(Descriptor(ends[1]))};
}

bool Channel::is_readable(std::chrono::milliseconds timeout) const {
  pollfd wanted{socket_.number(), POLLIN};
  return poll(&wanted, 1, static_cast<int>(timeout.count())) > 0;
}

void Channel::send_bytes(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL));
    if (count < 0 && (errno == EPIPE || errno == ECONNRESET)) return;
    if (count < 0) throw_errno();
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

void Channel::receive_bytes(std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(recv(socket_.number(), bytes.data(), bytes.size(), 0));
    if (count <= 0) throw Closed{};
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

std::string Channel::receive_text() const {
  const std::vector<char> letters = receive_list<char>();
  return {letters.begin(), letters.end()};
}

void Channel::send_descriptor(const Descriptor& descriptor) const {
  DescriptorMessage message;
  cmsghdr* const rights = CMSG_FIRSTHDR(&message.header);
  *rights = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  const int number = descriptor.number();
  std::memcpy(CMSG_DATA(rights), &number, sizeof number);
  TEMP_FAILURE_RETRY(sendmsg(socket_.number(), &message.header, MSG_NOSIGNAL));
}

Descriptor Channel::receive_descriptor() const {
  DescriptorMessage message;
  const ssize_t count =
      TEMP_FAILURE_RETRY(recvmsg(socket_.number(), &message.header, MSG_CMSG_CLOEXEC));
  if (count <= 0 || message.header.msg_controllen == 0) throw Closed{};
  int number = -1;
  std::memcpy(&number, CMSG_DATA(CMSG_FIRSTHDR(&message.header)), sizeof number);
  return Descriptor(number);
}

}  // namespace framelock::process
