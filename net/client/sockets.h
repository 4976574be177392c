#pragma once

#include <memory>

#include "net/client/client.h"
#include "net/protocol/address.h"

namespace framelock::client {

// A client on real sockets. All its work is done on the caller's thread, within `wait_until`.
class SocketClient {
 public:
  // Throws std::runtime_error if the address names no host.
  SocketClient(const protocol::Address& server, Wish wish);
  ~SocketClient();

  Client& client();

  // Delivers what the network brings until `protocol::steady_time()` reaches `deadline`, and at
  // least all that has come by now.
  void wait_until(Time deadline);

 private:
  class Sockets;

  std::unique_ptr<Sockets> sockets_;
};

}  // namespace framelock::client
