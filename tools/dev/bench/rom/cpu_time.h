#pragma once

#include <ctime>

namespace framelock {

// Returns the mean CPU time of so many runs, which a busy machine changes less than the wall time.
double cpu_seconds_of(int runs, const auto& work) {
  const std::clock_t start = std::clock();
  for (int run = 0; run < runs; ++run) work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / runs;
}

}  // namespace framelock
