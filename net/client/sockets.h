#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "net/client/transport.h"
#include "net/protocol/address.h"
#include "net/secure/fingerprint.h"
#include "net/secure/url.h"

namespace framelock::client {

// Returns the IP addresses of a host name. Throws std::runtime_error if it has none.
std::vector<protocol::Address> resolve(const protocol::Address& server);

// This transport uses real sockets: a WebSocket over TLS, and sealed datagrams. It does all its
// work on the caller's thread, in `wait_until`.
class Sockets final : public Transport {
 public:
  // Returns why the server is refused, or nothing. It is asked on every connection, before anything
  // is sent.
  using CheckCertificate =
      std::function<std::optional<std::string>(const secure::PeerCertificate&)>;

  // Tries the server's addresses in parallel, and uses the first that answers.
  Sockets(secure::Url server, const std::vector<protocol::Address>& addresses,
          CheckCertificate check);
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

// Returns a check against the user's pins, which says on standard error when it makes one.
// `accepted` is the text of --accept-certificate, or empty. Throws if that or the file of pins is
// malformed.
Sockets::CheckCertificate check_with_pins(const protocol::Address& server,
                                          std::string_view accepted = {});

}  // namespace framelock::client
