#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace framelock::secure {

// A fingerprint is the SHA-256 of a certificate.
struct Fingerprint {
  std::array<std::uint8_t, 32> bytes{};

  bool operator==(const Fingerprint&) const = default;
};

// Writes pairs of hex digits with colons between them, as browsers do.
std::string to_string(const Fingerprint& fingerprint);

// Reads 64 hex digits of either case, and skips colons and spaces.
std::optional<Fingerprint> parse_fingerprint(std::string_view text);

// This is what a client learns of a server's certificate in a handshake.
struct PeerCertificate {
  Fingerprint fingerprint;
  std::string doubt;  // why no authority vouches for it under the name dialled; empty if one does
};

}  // namespace framelock::secure
