#include "tools/base/leftover.h"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

namespace framelock {
namespace {

// Little is safe in a signal handler, so the handler only wakes a thread.
class Janitor {
 public:
  // Never destroyed, as its thread outlives `main`.
  static Janitor& instance() {
    static auto* const janitor = new Janitor;
    return *janitor;
  }

  std::mutex mutex;
  std::list<std::function<void()>> duties;

 private:
  Janitor() {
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
    for (const auto& duty : duties) duty();
    std::signal(caught, SIG_DFL);
    std::raise(caught);
  }

  static inline sem_t woken;
  static inline std::atomic<int> caught;
};

}  // namespace

Leftover::Leftover(std::function<void()> clear_up) {
  Janitor& janitor = Janitor::instance();
  const std::lock_guard lock(janitor.mutex);
  entry_ = janitor.duties.insert(janitor.duties.begin(), std::move(clear_up));
}

Leftover::~Leftover() {
  Janitor& janitor = Janitor::instance();
  const std::lock_guard lock(janitor.mutex);
  janitor.duties.erase(entry_);
}

}  // namespace framelock
