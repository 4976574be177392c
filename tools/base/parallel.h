#pragma once

#include <cstddef>
#include <functional>

namespace framelock {

// `jobs`, or one for each core if that is 0.
std::size_t thread_count(int jobs);

// Calls `work` once for each index below `count`, on up to that many threads. The first exception
// stops the rest, and is thrown again here.
void for_each_index(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace framelock
