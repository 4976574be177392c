#pragma once

#include <sys/types.h>

#include <cstdint>

#include "tools/dev/bench/net/crowd.h"

namespace framelock::bench {

// A process that moves a server's datagrams in the server's way, and does nothing else. What it
// costs is the system's share.
class Echo {
 public:
  // It will carry that much traffic in that much time.
  Echo(const Traffic& up, const Traffic& down, Time length);
  ~Echo();
  Echo(const Echo&) = delete;

  pid_t pid() const { return pid_; }

  // Sends it that traffic at an even pace, and reads its answers.
  void play() const;

 private:
  Traffic up_;
  Time length_;
  pid_t pid_ = 0;
  std::uint16_t port_ = 0;
};

}  // namespace framelock::bench
