#include "tools/base/cleanup.h"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

namespace framelock {
namespace {

// Little is safe in a signal handler, so the handler only wakes a thread.
class SignalCleaner {
 public:
  // The instance is never destroyed, because its thread outlives `main`.
  static SignalCleaner& instance() {
    static auto* const cleaner = new SignalCleaner;
    return *cleaner;
  }

  std::mutex mutex;
  std::list<std::function<void()>> actions;

 private:
  SignalCleaner() {
    sem_init(&woken, 0, 0);
    std::thread([this] { await_signal(); }).detach();
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
      struct sigaction action {};
      sigaction(signal, nullptr, &action);
      if (action.sa_handler != SIG_DFL) continue;
      action.sa_flags = SA_RESTART;
      action.sa_handler = [](int number) {
        caught = number;
        sem_post(&woken);
      };
      sigaction(signal, &action, nullptr);
    }
  }

  void await_signal() {
    while (sem_wait(&woken) != 0) continue;
    // The mutex stays locked, so that no new Cleanup can be registered.
    mutex.lock();
    for (const auto& action : actions) action();
    std::signal(caught, SIG_DFL);
    std::raise(caught);
  }

  static inline sem_t woken;
  static inline std::atomic<int> caught;
};

}  // namespace

Cleanup::Cleanup(std::function<void()> action) {
  SignalCleaner& cleaner = SignalCleaner::instance();
  const std::lock_guard lock(cleaner.mutex);
  entry_ = cleaner.actions.insert(cleaner.actions.begin(), std::move(action));
}

Cleanup::~Cleanup() {
  SignalCleaner& cleaner = SignalCleaner::instance();
  const std::lock_guard lock(cleaner.mutex);
  cleaner.actions.erase(entry_);
}

}  // namespace framelock
