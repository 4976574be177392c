#include "tools/base/process/child.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include "tools/base/error.h"
#include "tools/base/text.h"

namespace framelock::process {
using std::chrono::microseconds;
namespace {

constexpr std::size_t max_log_bytes = 4096;
// The child's exit is polled, because its own children may keep its pipes open after it ends.
constexpr microseconds shortest_poll{50};
constexpr microseconds longest_poll{20'000};

std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(),
                         [](auto& text) { return const_cast<char*>(text.c_str()); });
  return pointers;
}

}  // namespace

std::vector<std::string> environment_without(std::span<const std::string_view> prefixes) {
  std::vector<std::string> kept;
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view variable = *each;
    if (std::ranges::none_of(prefixes, [&](auto prefix) { return variable.starts_with(prefix); })) {
      kept.emplace_back(variable);
    }
  }
  return kept;
}

Child::Pipe::Pipe() {
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
}

Child::Pipe::~Pipe() {
  close(0);
  close(1);
}

void Child::Pipe::close(std::size_t end) {
  if (ends[end] >= 0) ::close(std::exchange(ends[end], -1));
}

Child::Child(const Launch& launch) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (launch.input_descriptor) {
    posix_spawn_file_actions_adddup2(&actions, *launch.input_descriptor, STDIN_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, launch.input.c_str(), O_RDONLY, 0);
  }
  const int log = launch.shows_log ? STDERR_FILENO : errors_.ends[1];
  posix_spawn_file_actions_adddup2(&actions, launch.logs_output ? log : output_.ends[1],
                                   STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
  if (!launch.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // The child must not inherit our ignored or blocked signals.
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  const int error =
      posix_spawnp(&id_, launch.words[0].c_str(), &actions, &attributes,
                   pointers_to(launch.words).data(), pointers_to(launch.environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw InputError(fmt::format("{} cannot be started: {}", quote(launch.words[0]),
                                 std::generic_category().message(error)));
  }
  cleanup_.emplace([id = id_] { kill(-id, SIGKILL); });
  output_.close(1);
  errors_.close(1);
}

Child::~Child() {
  // Until the child is reaped, no other process group can have its id.
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  cleanup_.reset();
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
}

bool Child::has_ended() {
  siginfo_t info{};
  if (!ending_ && waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0) {
    ending_ = {info.si_code, info.si_status};
  }
  return ending_.has_value();
}

bool Child::poll_pipes(bool wants_output, microseconds timeout) {
  std::array<pollfd, 2> waits{
      {{errors_.ends[0], POLLIN}, {wants_output ? output_.ends[0] : -1, POLLIN}}};
  const timespec limit{.tv_nsec = std::chrono::nanoseconds(timeout).count()};
  ppoll(waits.data(), waits.size(), &limit, nullptr);
  if (waits[0].revents != 0) {
    std::array<char, 1 << 16> block;  // all that a pipe holds
    const ssize_t count = ::read(errors_.ends[0], block.data(), block.size());
    if (count == 0) errors_.close(0);
    log_.append(block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    log_.erase(0, log_.size() - std::min(log_.size(), max_log_bytes));
  }
  return waits[1].revents != 0;
}

std::optional<std::size_t> Child::read(std::span<char> buffer, Clock::time_point deadline) {
  while (Clock::now() < deadline) {
    const bool was_over = has_ended();
    if (poll_pipes(true, was_over ? microseconds(0) : longest_poll)) {
      const ssize_t count = ::read(output_.ends[0], buffer.data(), buffer.size());
      if (count >= 0) return static_cast<std::size_t>(count);
    } else if (was_over) {
      return 0;
    }
  }
  return std::nullopt;
}

bool Child::wait(Clock::time_point deadline) {
  for (microseconds interval = shortest_poll; !has_ended();) {
    if (Clock::now() >= deadline) return false;
    // A child usually closes its standard error just before it ends.
    const bool is_closing = errors_.ends[0] < 0;
    poll_pipes(false, is_closing ? interval : longest_poll);
    if (is_closing) interval = std::min(2 * interval, longest_poll);
  }
  poll_pipes(false, {});
  return true;
}

int Child::fatal_signal() const {
  const auto [how, number] = ending_.value();
  return how == CLD_EXITED ? 0 : number;
}

std::string Child::failure() const {
  const auto [how, number] = ending_.value();
  if (how == CLD_EXITED) return number == 0 ? "" : fmt::format("exited with code {}", number);
  return fmt::format("was killed ({})", lowered(strsignal(number)));
}

}  // namespace framelock::process
