#include "net/server/threads/log.h"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <array>
#include <future>
#include <thread>

namespace framelock::server {

Log::Log(std::size_t max_waiting_lines)
    : thread_(std::make_shared<spdlog::details::thread_pool>(max_waiting_lines, 1)),
      logger_(std::make_shared<spdlog::async_logger>(
          "", std::make_shared<spdlog::sinks::stderr_color_sink_st>(), thread_,
          spdlog::async_overflow_policy::overrun_oldest)) {}

void Log::write(Severity severity, std::string_view line) {
  constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  logger_->log(levels[static_cast<std::size_t>(severity)], "{}", line);
}

std::uint64_t Log::count_dropped() {
  const std::uint64_t dropped = thread_->overrun_counter();
  if (dropped > dropped_when_told_ && thread_->queue_size() == 0) {
    logger_->warn("{} log lines were dropped, because the log was not being read",
                  dropped - dropped_when_told_);
    dropped_when_told_ = dropped;
  }
  return dropped;
}

// spdlog joins its thread with no time limit, so another thread is left to do that.
bool Log::finish(std::chrono::milliseconds timeout) {
  std::packaged_task<void()> drain([thread = std::move(thread_)]() mutable { thread = nullptr; });
  const std::future<void> drained = drain.get_future();
  std::thread(std::move(drain)).detach();
  return drained.wait_for(timeout) == std::future_status::ready;
}

}  // namespace framelock::server
