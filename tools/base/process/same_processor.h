#pragma once

#include <sched.h>
#include <sys/types.h>

namespace framelock::process {

// Pins this thread and another process to the current processor for the object's lifetime. As they
// take turns, they share its caches, and neither waits for an idle processor to wake.
class SameProcessor {
 public:
  explicit SameProcessor(pid_t other) {
    cpu_set_t here{};
    CPU_SET(sched_getcpu(), &here);
    sched_getaffinity(0, sizeof before_, &before_);
    sched_setaffinity(0, sizeof here, &here);
    sched_setaffinity(other, sizeof here, &here);
  }
  ~SameProcessor() { sched_setaffinity(0, sizeof before_, &before_); }
  SameProcessor(const SameProcessor&) = delete;
  SameProcessor& operator=(const SameProcessor&) = delete;

 private:
  cpu_set_t before_{};
};

}  // namespace framelock::process
