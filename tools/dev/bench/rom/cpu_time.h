#pragma once

#include <ctime>

namespace framelock {

// The mean of so many runs. A busy machine changes it less than it does the time on the wall.
double cpu_seconds_of(int runs, const auto& work) {
  const std::clock_t start = std::clock();
  for (int run = 0; run < runs; ++run) work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / runs;
}

}  // namespace framelock
