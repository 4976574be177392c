#pragma once

#include "net/server/connections.h"
#include "net/server/metrics.h"
#include "net/server/outside.h"
#include "net/server/relayer.h"

namespace framelock::server {

// What every room shares.
struct Services {
  Outside& outside;
  const Limits& limits;
  Metrics& metrics;
  Connections& connections;
  Relayer& relayer;
};

}  // namespace framelock::server
