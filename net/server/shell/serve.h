#pragma once

#include <filesystem>
#include <optional>
#include <ostream>

#include "net/protocol/address.h"
#include "net/server/limits.h"

namespace framelock::server {

struct Options {
  protocol::Address listen;
  std::filesystem::path matches = "matches";
  std::optional<protocol::Address> metrics;
  Limits limits;
};

// Serves on the calling thread until SIGTERM or SIGINT, with one more for the log and one for the
// disk. It tells `out` where it listens, and logs to standard error. Throws std::runtime_error if
// it cannot start.
void serve(const Options& options, std::ostream& out);

}  // namespace framelock::server
