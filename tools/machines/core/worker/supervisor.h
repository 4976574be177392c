#pragma once

#include <cstddef>

#include "tools/base/process/channel.h"
#include "tools/machines/core/worker/core_runner.h"

namespace framelock::machines::worker {

// Forks a worker whenever `channel` asks for one, until that closes. `memory` is to be shared.
[[noreturn]] void supervise(const Library& library, CoreRunner& runner,
                            const process::Channel& channel, const process::Descriptor& memory);

}  // namespace framelock::machines::worker
