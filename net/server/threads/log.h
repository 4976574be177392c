#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "net/server/server_io.h"

namespace spdlog {
class logger;
namespace details {
class thread_pool;
}
}  // namespace spdlog

namespace framelock::server {

// Writes to standard error from its own thread. If nobody reads it, the oldest lines are dropped.
class Log {
 public:
  explicit Log(std::size_t max_waiting_lines);

  void write(Severity severity, std::string_view line);

  // Returns how many lines have been dropped in all. Once there is room again, it logs that too.
  std::uint64_t count_dropped();

  // Waits up to `timeout` for the last lines to be written, and returns whether they were. No other
  // call may follow it.
  bool finish(std::chrono::milliseconds timeout);

 private:
  std::shared_ptr<spdlog::details::thread_pool> thread_;
  std::shared_ptr<spdlog::logger> logger_;
  std::uint64_t dropped_when_told_ = 0;
};

}  // namespace framelock::server
