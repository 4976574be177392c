#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "net/protocol/address.h"
#include "net/secure/pins.h"

namespace framelock::secure {

// This checks one server's certificates against the user's file of pins, and keeps that up to date.
class KnownServer {
 public:
  // Throws std::runtime_error if the file is damaged.
  KnownServer(const protocol::Address& server, std::optional<Fingerprint> accepted,
              const std::filesystem::path& folder);

  // A pin that cannot be saved lasts for this run, and the verdict's message says so.
  Verdict check(const PeerCertificate& shown);

 private:
  Pins parse(const std::string& text) const;

  std::string name_;
  std::optional<Fingerprint> accepted_;
  std::filesystem::path file_;
  std::optional<Pin> pin_;
};

}  // namespace framelock::secure
