#pragma once

#include <cstdint>
#include <thread>

namespace framelock::bench {

// While it lives, this starts so many TLS handshakes a second with that port of 127.0.0.1, from
// many addresses, and finishes none. That costs it almost nothing, and the server a signature each.
class Flood {
 public:
  Flood(std::uint16_t port, int per_second);

 private:
  std::jthread thread_;
};

}  // namespace framelock::bench
