#pragma once

#include "tools/machines/core/worker/library.h"

namespace framelock::machines::worker {

// A core's `rand` and `random` give the C library's numbers, from this state, so that a snapshot
// can hold it.
Region rand_state();

}  // namespace framelock::machines::worker
