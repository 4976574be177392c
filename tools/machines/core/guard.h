#pragma once

// Calls a user's code in this process, and survives its crashing, hanging or exiting. A process for
// each replay would be safer still, but would cost more than the replay, and a search could not use
// one.

#include <pthread.h>

#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace framelock::machines {

inline constexpr int hang_seconds = 3;

class Guard {
 public:
  // `code` is where the user's library lies in memory.
  explicit Guard(std::span<const std::byte> code);
  ~Guard();
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;

  // False if the call did not return. `action` must own nothing, as it is left by a jump.
  template <class Action>
  bool survives(Action action) {
    if (!has_signal_stack) make_signal_stack();
    if (sigsetjmp(landing_, /*savemask=*/0) != 0) return leave(false);
    thread_.store(pthread_self(), std::memory_order_relaxed);
    count_passage();
    active = this;
    std::atomic_signal_fence(std::memory_order_seq_cst);
    try {
      action();
    } catch (...) {
      signal_ = thrown;
      return leave(false);
    }
    return leave(true);
  }

  // Of the last call that did not return, such as "crashed (segmentation fault)".
  std::string mishap() const;
  bool has_hung() const;
  // Where in the user's library it was stopped, if it was there.
  std::optional<std::size_t> last_offset() const;

  // For the program's `exit`. It returns only if this thread is not in a guarded call.
  static void intercept_exit();

 private:
  friend class Watchdog;

  static constexpr int thrown = -1;  // in place of a signal
  static constexpr int exited = -2;

  static void make_signal_stack();
  static void on_signal(int signal, siginfo_t* info, void* context);

  void count_passage() {
    passages_.store(passages_.load(std::memory_order_relaxed) + 1, std::memory_order_release);
  }

  bool leave(bool has_returned) {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    active = nullptr;
    count_passage();
    return has_returned;
  }

  static inline thread_local Guard* active = nullptr;
  static inline thread_local bool has_signal_stack = false;

  std::span<const std::byte> code_;
  sigjmp_buf landing_;
  std::atomic<int> signal_ = 0;
  std::atomic<std::size_t> offset_ = 0;  // of the instruction that the signal met, within `code_`
  std::atomic<std::uint64_t> passages_ = 0;  // in and out, so it is odd within a call
  std::atomic<pthread_t> thread_{};
  // The watchdog's.
  std::atomic<std::uint64_t> passages_seen_ = 0;
  std::atomic<int> looks_unchanged_ = 0;
};

}  // namespace framelock::machines
