#pragma once

// A pin is what a client remembers of a server's certificate. Nothing here touches a file.

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "net/protocol/address.h"
#include "net/secure/fingerprint.h"

namespace framelock::secure {

struct Pin {
  // An authority's certificates are renewed, so there is no fingerprint if one has vouched.
  std::optional<Fingerprint> fingerprint;

  bool operator==(const Pin&) const = default;
};

using Pins = std::map<std::string, Pin>;  // by `pin_name`

// Returns HOST:PORT in lower case.
std::string pin_name(const protocol::Address& server);

// Throws std::runtime_error, with a message that starts with the number of the line.
Pins parse_pins(std::string_view text);
std::string to_text(const Pins& pins);

struct Verdict {
  std::optional<Pin> pin;  // the server's from now on, or nothing if it is refused
  std::string message;     // for the user: why it is refused, or what is newly trusted, or nothing
};

// `accepted` is the fingerprint that the user gave with --accept-certificate.
Verdict judge(std::string_view server, const PeerCertificate& shown,
              const std::optional<Pin>& known, const std::optional<Fingerprint>& accepted);

}  // namespace framelock::secure
