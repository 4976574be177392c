#include "tools/machines/core/worker_process.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>
#include <system_error>

#include "tools/base/error.h"
#include "tools/base/process/same_processor.h"
#include "tools/base/text.h"

namespace framelock::machines {
using ipc::Reply;
using ipc::Request;
namespace {

constexpr int hang_seconds = 3;
constexpr int looks_per_second = 10;
constexpr std::chrono::milliseconds between_looks{1000 / looks_per_second};

std::string_view text_of(ipc::CrashKind crash_kind) {
  switch (crash_kind) {
    case ipc::CrashKind::threw: return "threw an exception";
    case ipc::CrashKind::forked: return "called fork";
    case ipc::CrashKind::wrote_outside: return "reached outside its state";
    default: return {};
  }
}

}  // namespace

Death Death::by(int signal) {
  if (signal == 0) return {"called exit"};
  return {fmt::format("crashed ({})", lowered(strsignal(signal)))};
}

Death Death::by_hanging() {
  return {fmt::format("hung (it did not return for {} s)", hang_seconds), true};
}

// It counts its looks, not the time, so that a sleeping laptop makes no hang.
bool await_message(const process::Channel& channel, const std::atomic<std::uint32_t>& progress) {
  std::uint32_t seen = progress;
  for (int looks = 0; looks < hang_seconds * looks_per_second; ++looks) {
    if (channel.is_readable(between_looks)) return true;
    if (std::exchange(seen, progress) != progress) looks = 0;
  }
  return false;
}

WorkerProcess::WorkerProcess(process::Channel channel, process::Mapping pages)
    : channel_(std::move(channel)),
      pages_(std::move(pages)),
      shared_(pages_.data(), pages_.bytes().size()) {}

void WorkerProcess::renew() {
  if (std::exchange(is_fresh_, true)) return;
  is_running_ = false;
  channel_.send(std::array{Request::quit, Request::fork});
}

void WorkerProcess::await_fresh_worker() {
  const process::SameProcessor together(supervisor_id_);
  renew();
  can_renew_ = false;
  Reply reply;
  try {
    // The message that the last worker ended may come first.
    while (reply.kind != Reply::Kind::ready && reply.kind != Reply::Kind::not_forked) {
      reply = channel_.receive<Reply>();
    }
  } catch (const process::Channel::Closed&) {
    reply = {Reply::Kind::not_forked, ESRCH};
  }
  if (reply.kind == Reply::Kind::not_forked) {
    throw InputError("no process can be started for the core: " +
                     std::generic_category().message(reply.number));
  }
  id_ = reply.number;
  supervisor_id_ = reply.parent;
  is_fresh_ = false;
  can_renew_ = is_running_ = true;
}

std::optional<Death> WorkerProcess::start(std::span<const std::uint8_t> tuning) {
  await_fresh_worker();
  ipc::Mailbox& mailbox = shared_.mailbox();
  mailbox.crash_kind = ipc::CrashKind::none;
  mailbox.crash_offset.reset();
  mailbox.untraced_change.reset();
  std::ranges::copy(tuning, shared_.input());
  return ask(Request::start);
}

std::optional<Death> WorkerProcess::ask(Request request) {
  const process::SameProcessor together(id_);
  shared_.mailbox().frames_played = 0;
  channel_.send(request);
  try {
    is_running_ = false;
    if (!await_message(channel_, shared_.mailbox().frames_played)) return end_hang();
    const auto reply = channel_.receive<Reply>();
    is_running_ = reply.kind == Reply::Kind::done;
    const bool has_finished =
        request == Request::finish && reply.kind == Reply::Kind::exited && reply.number == 0;
    return is_running_ || has_finished ? std::nullopt : std::optional(death_of(reply));
  } catch (const process::Channel::Closed&) {
    can_renew_ = false;
    return Death::by(SIGKILL);
  }
}

// The first signal lets it say where it was.
Death WorkerProcess::end_hang() {
  kill(id_, SIGABRT);
  if (!channel_.is_readable(between_looks)) kill(id_, SIGKILL);
  Death death = Death::by_hanging();
  death.offset = shared_.mailbox().crash_offset;
  return death;
}

Death WorkerProcess::death_of(Reply reply) const {
  const ipc::Mailbox& mailbox = shared_.mailbox();
  Death death = Death::by(reply.kind == Reply::Kind::killed ? reply.number : 0);
  if (mailbox.crash_kind != ipc::CrashKind::none) death.what = text_of(mailbox.crash_kind);
  death.offset = mailbox.crash_offset;
  return death;
}

}  // namespace framelock::machines
