#include "tools/machines/core/worker/crash_handlers.h"

#include <pthread.h>
#include <sys/prctl.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <exception>

namespace framelock::machines::worker {
namespace {

// Handlers take no context.
struct {
  Region code;
  const FencedState* state = nullptr;
  ipc::Mailbox* mailbox = nullptr;
  std::terminate_handler usual_terminate = nullptr;
} watched;

// The handler needs a stack of its own when the core has used up the process's.
std::array<char, 1 << 16> signal_stack;

void on_signal(int signal, siginfo_t* info, void* context) {
  const greg_t place = static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
  const auto offset =
      static_cast<std::size_t>(place - reinterpret_cast<greg_t>(watched.code.data()));
  if (offset < watched.code.size()) watched.mailbox->crash_offset = offset;
  if (signal == SIGSEGV && watched.state->is_fence(info->si_addr)) {
    watched.mailbox->crash_kind = ipc::CrashKind::wrote_outside;
  }
  // A search may meet thousands of crashes, and wants no dump of each.
  prctl(PR_SET_DUMPABLE, 0);
  std::raise(signal);
}

void watch_for_signals() {
  const stack_t stack{.ss_sp = signal_stack.data(), .ss_size = signal_stack.size()};
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    // A sanitizer's handler says more than ours.
    if (action.sa_handler != SIG_DFL) continue;
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
    sigaction(signal, &action, nullptr);
  }
}

// A core in C++ has a library of its own, which is not this program's.
void watch_for_exceptions(const Library& library) {
  const auto set_terminate =
      reinterpret_cast<decltype(&std::set_terminate)>(library.find("_ZSt13set_terminatePFvvE"));
  if (set_terminate == nullptr) return;
  watched.usual_terminate = set_terminate([] {
    watched.mailbox->crash_kind = ipc::CrashKind::threw;
    watched.usual_terminate();
  });
}

}  // namespace

void watch_for_crashes(const Library& library, const FencedState& state, ipc::Mailbox& mailbox) {
  watched = {library.image(), &state, &mailbox};
  watch_for_signals();
  watch_for_exceptions(library);
}

void forbid_forks() {
  pthread_atfork([] { die_of(ipc::CrashKind::forked); }, nullptr, nullptr);
}

void die_of(ipc::CrashKind crash_kind) {
  watched.mailbox->crash_kind = crash_kind;
  _exit(EXIT_FAILURE);
}

}  // namespace framelock::machines::worker
