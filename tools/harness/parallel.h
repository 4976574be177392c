#pragma once

#include <cstddef>
#include <functional>

namespace framelock::harness {

// Calls `work` once for each index below `count`, on up to `jobs` threads, or one for each core if
// `jobs` is 0. The first exception stops the rest, and is thrown again here.
void for_each_index(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace framelock::harness
