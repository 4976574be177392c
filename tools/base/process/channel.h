#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace framelock::process {

// Owns a file descriptor, and closes it on destruction.
class Descriptor {
 public:
  // Throws std::system_error with `errno` if `number` is negative.
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

// A channel is one end of a stream between processes of one build, so structs are sent as bytes.
class Channel {
 public:
  // Receiving throws this once the other end has closed. Sending then does nothing.
  struct Closed {};

  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}
  static std::pair<Channel, Channel> make_pair();

  const Descriptor& socket() const { return socket_; }

  // Returns whether data arrives or the other end closes within the timeout.
  bool is_readable(std::chrono::milliseconds timeout) const;

  template <class Plain>
  void send(const Plain& value) const {
    static_assert(std::is_trivially_copyable_v<Plain>);
    send_bytes(std::as_bytes(std::span(&value, 1)));
  }

  template <class Plain>
  Plain receive() const {
    Plain value{};
    receive_bytes(std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }

  template <class Plain>
  void send_list(std::span<const Plain> values) const {
    send(values.size());
    send_bytes(std::as_bytes(values));
  }

  template <class Plain>
  std::vector<Plain> receive_list() const {
    std::vector<Plain> values(receive<std::size_t>());
    receive_bytes(std::as_writable_bytes(std::span(values)));
    return values;
  }

  void send_text(std::string_view text) const { send_list<char>(text); }
  std::string receive_text() const;

  void send_descriptor(const Descriptor& descriptor) const;
  Descriptor receive_descriptor() const;

 private:
  void send_bytes(std::span<const std::byte> bytes) const;
  void receive_bytes(std::span<std::byte> bytes) const;

  Descriptor socket_;
};

}  // namespace framelock::process
