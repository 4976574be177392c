#pragma once

#include "net/server/metrics.h"
#include "net/server/shell/asio.h"

namespace framelock::server {

inline constexpr int max_scrapers = 16;  // at once

// Answers HTTP requests for /metrics and /healthz until the acceptor is closed.
void serve_metrics(tcp::acceptor& acceptor, const Metrics& metrics);

}  // namespace framelock::server
