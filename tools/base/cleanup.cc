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
  // Never destroyed, as its thread outlives `main`.
  static SignalCleaner& instance() {
    static auto* const cleaner = new SignalCleaner;
    return *cleaner;
  }

  std::mutex mutex;
  std::list<std::function<void()>> duties;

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
    // It stays locked, so nothing more is made.
    mutex.lock();
    for (const auto& scope : duties) scope();
    std::signal(caught, SIG_DFL);
    std::raise(caught);
  }

  static inline sem_t woken;
  static inline std::atomic<int> caught;
};

}  // namespace

Cleanup::Cleanup(std::function<void()> clear_up) {
  SignalCleaner& cleaner = SignalCleaner::instance();
  const std::lock_guard lock(cleaner.mutex);
  entry_ = cleaner.duties.insert(cleaner.duties.begin(), std::move(clear_up));
}

Cleanup::~Cleanup() {
  SignalCleaner& cleaner = SignalCleaner::instance();
  const std::lock_guard lock(cleaner.mutex);
  cleaner.duties.erase(entry_);
}

}  // namespace framelock
