#pragma once

#include "net/server/connections.h"
#include "net/server/metrics.h"
#include "net/server/relay_sender.h"
#include "net/server/server_io.h"

namespace framelock::server {

// What every room shares.
struct Services {
  ServerIo& io;
  const Limits& limits;
  Metrics& metrics;
  Connections& connections;
  RelaySender& relay_sender;
};

}  // namespace framelock::server
