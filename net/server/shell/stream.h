#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "net/server/shell/asio.h"

namespace framelock::server {

// One client's TCP socket, with what waits to be written to it.
class Stream : public std::enable_shared_from_this<Stream> {
 public:
  explicit Stream(tcp::socket socket);

  // Reads until the connection ends, and then calls `on_end`.
  void start(std::function<void(std::string_view)> on_bytes, std::function<void()> on_end);

  // Returns how many bytes wait.
  std::size_t send(std::string_view bytes);

  // Goes on reading for a moment: closing with bytes unread would reset the connection, and the
  // client would lose the reason that it was just sent.
  void close();

 private:
  void write();

  tcp::socket socket_;
  asio::steady_timer linger_;
  std::string writing_;
  std::string waiting_;
  bool closing_ = false;
};

}  // namespace framelock::server
