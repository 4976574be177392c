#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "net/protocol/address.h"
#include "net/secure/url.h"
#include "net/server/limits.h"
#include "net/server/shell/page_file.h"

namespace framelock::server {

// Both are PEM, and may be one file.
struct CertificateFiles {
  std::filesystem::path chain;
  std::filesystem::path key;
};

struct Options {
  protocol::Address listen;
  std::filesystem::path matches = "matches";
  std::optional<protocol::Address> metrics;
  Limits limits;
  std::vector<PageFile> page;
  std::optional<CertificateFiles> certificate;  // without one, the server makes its own
  std::filesystem::path state;                  // where it keeps that, if not in the user's folder
  std::optional<secure::Url> public_url;
  std::vector<std::string> trusted_proxies;  // IP addresses
};

// Serves on the calling thread until SIGTERM or SIGINT, with one more each for the log, the disk
// and handshakes. It tells `out` where it listens, and logs to standard error. Throws
// std::runtime_error if it cannot start.
void serve(const Options& options, std::ostream& out);

}  // namespace framelock::server
