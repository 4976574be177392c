#pragma once

// A dying worker leaves what it knows in the mailbox. It never tries to go on.

#include "tools/machines/core/protocol.h"
#include "tools/machines/core/worker/fenced_state.h"
#include "tools/machines/core/worker/library.h"

namespace framelock::machines::worker {

// The handlers serve this process and all that it forks. The arguments must last as long.
void watch_for_crashes(const Library& library, const FencedState& state, ipc::Mailbox& mailbox);

// A core must not fork, since the second process would answer for the worker.
void forbid_forks();

[[noreturn]] void die_of(ipc::CrashKind crash_kind);

}  // namespace framelock::machines::worker
