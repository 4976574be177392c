#pragma once

#include "net/server/connections.h"
#include "net/server/metrics.h"
#include "net/server/server_io.h"

#include <string>

namespace framelock::server {

// Every room shares these.
struct Services {
  ServerIo& io;
  const Limits& limits;
  Metrics& metrics;
  Connections& connections;
  const std::string& public_url;
  // Every relay reuses these two, which saves most allocations.
  wire::ServerDatagram& relay_datagram;
  std::string& relay_bytes;
};

}  // namespace framelock::server
