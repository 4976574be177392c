#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "net/server/shell/asio.h"

namespace framelock::server {

// A Stream is one client's TCP socket, with the bytes that wait to be written to it.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  explicit Stream(tcp::socket socket);

  using OnBytes = std::function<void(std::string_view)>;
  using OnEnd = std::function<void(std::string_view failure)>;

  // Reads until the connection ends or `on_bytes` throws. Then it closes and calls `on_end`, with
  // what was thrown if anything.
  void start(OnBytes on_bytes, OnEnd on_end);

  // Returns how many bytes wait.
  std::size_t send(std::string_view bytes);

  // Goes on reading for a moment: closing with bytes unread would reset the connection, and the
  // client would lose the reason that it was just sent.
  void close(bool may_linger = true);

 private:
  asio::awaitable<void> read(OnBytes on_bytes);
  void write();

  tcp::socket socket_;
  asio::steady_timer linger_;
  std::string writing_;
  std::string waiting_;
  bool closing_ = false;
};

}  // namespace framelock::server
