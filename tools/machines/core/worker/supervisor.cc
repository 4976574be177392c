#include "tools/machines/core/worker/supervisor.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "tools/machines/core/worker/crash_handlers.h"

namespace framelock::machines::worker {
using ipc::Reply;
using ipc::Request;
namespace {

[[noreturn]] void work(CoreRunner& runner, const process::Channel& channel,
                       const process::Mapping& pages) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // A signal to its group then reaches no other worker.
  setpgid(0, 0);
  // Then even a fork that bypasses the C library cannot spoil a result.
  madvise(pages.data(), pages.bytes().size(), MADV_DONTFORK);
  forbid_forks();
  const ipc::SharedMemory shared(pages.data(), pages.bytes().size());
  for (Reply reply{Reply::Kind::ready, getpid(), getppid()};; reply = {Reply::Kind::done}) {
    channel.send(reply);
    switch (channel.receive<Request>()) {
      case Request::start: runner.start(shared); break;
      case Request::play: runner.play(shared); break;
      case Request::finish:
        if (!runner.state().is_padding_whole()) die_of(ipc::CrashKind::wrote_outside);
        // This runs the core's destructors, which also write its coverage.
        std::exit(EXIT_SUCCESS);
      default: _exit(EXIT_SUCCESS);
    }
  }
}

Reply await_end(pid_t worker) {
  siginfo_t end{};
  TEMP_FAILURE_RETRY(waitid(P_PID, worker, &end, WEXITED | WNOWAIT));
  // Until it is reaped, no other group can have its number.
  kill(-worker, SIGKILL);
  waitpid(worker, nullptr, 0);
  return {end.si_code == CLD_EXITED ? Reply::Kind::exited : Reply::Kind::killed, end.si_status};
}

}  // namespace

void supervise(const Library& library, CoreRunner& runner, const process::Channel& channel,
               const process::Descriptor& memory) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const process::Mapping pages(
      ipc::SharedMemory::size_for(runner.snapshot().size(), library.core().tuning_size),
      memory.number());
  watch_for_crashes(library, runner.state(), *reinterpret_cast<ipc::Mailbox*>(pages.data()));
  for (;;) {
    // Any other request was meant for a worker that has died.
    if (channel.receive<Request>() != Request::fork) continue;
    const pid_t worker = fork();
    if (worker == 0) work(runner, channel, pages);
    channel.send(worker < 0 ? Reply{Reply::Kind::not_forked, errno} : await_end(worker));
  }
}

}  // namespace framelock::machines::worker
