#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "net/client/transport.h"
#include "net/protocol/address.h"

namespace framelock::client {

// Returns the IP addresses of a host name. Throws std::runtime_error if it has none.
std::vector<protocol::Address> resolve(const protocol::Address& server);

// This transport uses real sockets. It does all its work on the caller's thread, in `wait_until`.
class Sockets final : public Transport {
 public:
  // Tries the server's addresses in parallel, and uses the first that answers.
  explicit Sockets(const std::vector<protocol::Address>& server);
  ~Sockets() override;

  // Delivers what the network brings until `protocol::steady_time()` reaches `deadline`, and at
  // least all that has come by now.
  void wait_until(Time deadline, Listener& listener);

  void connect() override;
  void send(std::string_view bytes) override;
  void send_datagram(std::string_view bytes) override;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace framelock::client
