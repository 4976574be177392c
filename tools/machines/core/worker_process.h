#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "tools/base/process/channel.h"
#include "tools/base/process/mapping.h"
#include "tools/machines/core/protocol.h"

namespace framelock::machines {

// How a process that ran a core came to an end that nobody asked for.
struct Death {
  // `signal` is 0 for an exit.
  static Death by(int signal);
  static Death by_hanging();

  std::string what;  // such as "crashed (segmentation fault)"
  bool is_hang = false;
  std::optional<std::size_t> offset = {};  // within the library
};

// Waits for a message, unless `progress` stands still for as long as a core may take over a call.
bool await_message(const process::Channel& channel, const std::atomic<std::uint32_t>& progress = 0);

// Runs one worker after another, each a fresh process, and owns the memory that they share with us.
class WorkerProcess {
 public:
  WorkerProcess(process::Channel channel, process::Mapping pages);

  const ipc::SharedMemory& shared() const { return shared_; }

  // This is false once the supervisor has gone too.
  bool can_renew() const { return can_renew_; }
  bool is_running() const { return is_running_; }

  // Lets the worker go, and asks for the next.
  void renew();

  // Each returns nothing if all went well. The first starts a fresh worker.
  std::optional<Death> start(std::span<const std::uint8_t> tuning);
  std::optional<Death> play() { return ask(ipc::Request::play); }
  std::optional<Death> finish() { return ask(ipc::Request::finish); }

 private:
  void await_fresh_worker();
  std::optional<Death> ask(ipc::Request request);
  Death end_hang();
  Death death_of(ipc::Reply reply) const;

  process::Channel channel_;
  process::Mapping pages_;
  ipc::SharedMemory shared_;
  pid_t id_ = 0;
  pid_t supervisor_id_ = 0;
  bool is_fresh_ = false;  // the next has been asked for
  bool is_running_ = false;
  bool can_renew_ = true;
};

}  // namespace framelock::machines
