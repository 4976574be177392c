#pragma once

#include <cstdint>

#include "tools/machines/loader/loader.h"

namespace framelock::crosscheck {

// Plays a replay, set-up included, on a user's core and in its ROM. It throws a Fault where their
// states first differ, and else returns the number of frames.
std::uint32_t check_core_against_rom(const formats::Replay& replay, machines::Loader& loader);

}  // namespace framelock::crosscheck
