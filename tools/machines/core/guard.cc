#include "tools/machines/core/guard.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "tools/formats/text.h"

namespace framelock::machines {
namespace {

// Ignored by default, so one that comes late does no harm.
constexpr int hang_signal = SIGURG;

constexpr int looks_per_second = 10;
constexpr int looks_until_hung = hang_seconds * looks_per_second;
// A jump out of the C library could leave one of its locks held. So for this many more looks, in
// quick succession, the thread is only taken if it is in the user's own code.
constexpr int careful_looks = 2'000;

}  // namespace

// It counts its looks, not the time, so that a debugger or a sleeping laptop makes no hang.
class Watchdog {
 public:
  // Never destroyed, as its thread outlives `main`.
  static Watchdog& instance() {
    static auto* const watchdog = new Watchdog;
    return *watchdog;
  }

  std::mutex mutex;
  std::set<Guard*> guards;

 private:
  Watchdog() {
    struct sigaction action {};
    action.sa_sigaction = Guard::on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, hang_signal}) {
      sigaction(signal, &action, nullptr);
    }
    // Our copy of the unwinder fills a table on its first use. It aborts if the first exception
    // that it meets was thrown by the system's copy, as a core's is.
    _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
    std::thread([this] { patrol(); }).detach();
  }

  [[noreturn]] void patrol() {
    using std::chrono::microseconds;
    for (;;) {
      for (int look = 0; look <= careful_looks && prod_the_stuck(look == 0); ++look) {
        std::this_thread::sleep_for(microseconds(200));
      }
      std::this_thread::sleep_for(microseconds(1'000'000 / looks_per_second));
    }
  }

  // Whether any was stuck. A quick look counts only for those that already are.
  bool prod_the_stuck(bool is_regular) {
    const std::lock_guard lock(mutex);
    bool is_any_stuck = false;
    for (Guard* guard : guards) {
      const std::uint64_t passages = guard->passages_.load(std::memory_order_acquire);
      if (passages % 2 == 0 || passages != guard->passages_seen_) {
        guard->looks_unchanged_ = 0;
        guard->passages_seen_ = passages;
      } else if (guard->looks_unchanged_ >= looks_until_hung) {
        ++guard->looks_unchanged_;
        pthread_kill(guard->thread_, hang_signal);
        is_any_stuck = true;
      } else if (is_regular) {
        ++guard->looks_unchanged_;
      }
    }
    return is_any_stuck;
  }
};

Guard::Guard(std::span<const std::byte> code) : code_(code) {
  Watchdog& watchdog = Watchdog::instance();
  const std::lock_guard lock(watchdog.mutex);
  watchdog.guards.insert(this);
}

Guard::~Guard() {
  Watchdog& watchdog = Watchdog::instance();
  const std::lock_guard lock(watchdog.mutex);
  watchdog.guards.erase(this);
}

// The handler needs a stack of its own when the user's code has used up the thread's.
void Guard::make_signal_stack() {
  struct SignalStack {
    SignalStack() {
      const stack_t stack{.ss_sp = bytes.get(), .ss_size = size};
      sigaltstack(&stack, &before);
    }
    ~SignalStack() { sigaltstack(&before, nullptr); }

    std::size_t size = 1 << 16;
    std::unique_ptr<char[]> bytes = std::make_unique_for_overwrite<char[]>(size);
    stack_t before{};
  };
  static thread_local const SignalStack stack;
  has_signal_stack = true;
}

void Guard::on_signal(int signal, siginfo_t*, void* context) {
  Guard* const guard = active;
  if (guard == nullptr) {
    if (signal == hang_signal) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return;
  }
  const auto place = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
  const auto offset =
      static_cast<std::size_t>(place - reinterpret_cast<greg_t>(guard->code_.data()));
  if (signal == hang_signal) {
    const int wanted = looks_until_hung + (offset < guard->code_.size() ? 0 : careful_looks);
    if (guard->passages_ != guard->passages_seen_ || guard->looks_unchanged_ < wanted) return;
  }
  guard->offset_ = offset;
  guard->signal_ = signal;
  siglongjmp(guard->landing_, 1);
}

void Guard::intercept_exit() {
  if (active == nullptr) return;
  active->signal_ = exited;
  siglongjmp(active->landing_, 1);
}

bool Guard::has_hung() const { return signal_ == hang_signal; }

std::optional<std::size_t> Guard::last_offset() const {
  return signal_ > 0 && offset_ < code_.size() ? std::optional<std::size_t>(offset_) : std::nullopt;
}

std::string Guard::mishap() const {
  switch (signal_) {
    case thrown: return "threw an exception";
    case exited: return "called exit";
    case hang_signal: return fmt::format("hung (it did not return for {} s)", hang_seconds);
    default: return fmt::format("crashed ({})", formats::lowered(sigdescr_np(signal_)));
  }
}

}  // namespace framelock::machines

// A core's calls come here, in place of the C library's. Its `exit(0)` must not pass for ours.
extern "C" void exit(int status) noexcept {
  framelock::machines::Guard::intercept_exit();
  reinterpret_cast<void (*)(int)>(dlsym(RTLD_NEXT, "exit"))(status);
  __builtin_unreachable();
}

extern "C" void _exit(int status) {
  framelock::machines::Guard::intercept_exit();
  _Exit(status);
}
