#pragma once

#include <memory>

#include "tools/machines/core/fork_server.h"
#include "tools/machines/machine.h"

namespace framelock::machines {

// Starts a core in a fresh worker. Both arguments must outlive the machine.
std::unique_ptr<Machine> start_core(ForkServer& server, std::span<const std::uint8_t> tuning);

}  // namespace framelock::machines
