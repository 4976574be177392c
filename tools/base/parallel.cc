#include "tools/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace framelock {

std::size_t thread_count(int jobs) {
  return jobs > 0 ? static_cast<unsigned>(jobs) : std::max(std::thread::hardware_concurrency(), 1U);
}

void for_each_index(std::size_t count, int jobs, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic_flag has_failed;
  std::exception_ptr failure;
  const auto drain = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      if (!has_failed.test_and_set()) failure = std::current_exception();
    }
  };
  const std::size_t threads = thread_count(jobs);
  {
    std::vector<std::jthread> others;
    try {
      while (others.size() + 1 < std::min(threads, count)) others.emplace_back(drain);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
      // The threads that did start do all of the work.
    }
    drain();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace framelock
