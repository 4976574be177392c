#pragma once

#include <cstddef>
#include <functional>

namespace framelock {

// Returns `jobs`, or the number of cores if `jobs` is 0.
std::size_t thread_count(int jobs);

// Calls `work` once for each index below `count`, on up to `thread_count(jobs)` threads. The first
// exception stops the rest, and is rethrown here.
void for_each_index(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace framelock
