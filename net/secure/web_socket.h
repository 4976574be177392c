#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "net/secure/socket.h"

namespace framelock::secure {

// A message passes through in pieces, so none is held in memory whole.
inline constexpr std::size_t max_web_socket_message_bytes = 2 << 20;

// This carries a stream of bytes in a WebSocket's binary messages. It keeps itself alive, and its
// socket, until it has ended.
class WebSocket {
 public:
  struct Events {
    std::function<void(std::string_view bytes)> on_bytes;
    std::function<void(std::string_view why)> on_end;  // once, and last
  };

  // Answers the request whose Sec-WebSocket-Key is `key`.
  static std::shared_ptr<WebSocket> accept(std::shared_ptr<Socket> socket, std::string_view key,
                                           Events events);

  static std::shared_ptr<WebSocket> connect(std::shared_ptr<Socket> socket, const std::string& host,
                                            const std::string& target, Events events);

  virtual ~WebSocket() = default;

  // Returns how many bytes now wait. It may be called before the WebSocket is open.
  virtual std::size_t send(std::string_view bytes) = 0;

  // Closes once what was sent has gone. To end it sooner, abort the socket.
  virtual void close() = 0;
};

}  // namespace framelock::secure
