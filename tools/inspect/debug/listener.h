#pragma once

#include <cstdint>
#include <memory>

#include "tools/base/process/channel.h"
#include "tools/inspect/debug/protocol.h"

namespace framelock::debug {

// A TCP port on 127.0.0.1, for one peer at a time. A newcomer is turned away while a debugger is
// connected, and takes the place of any other peer.
class Listener {
 public:
  // Port 0 is any free one. Throws InputError.
  explicit Listener(std::uint16_t port);

  std::uint16_t port() const;

  // Waits for the next peer. The listener must outlive the connection.
  std::unique_ptr<Connection> accept();

 private:
  process::Descriptor socket_;
};

}  // namespace framelock::debug
