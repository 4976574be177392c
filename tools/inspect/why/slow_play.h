#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "tools/observe/rerun.h"

namespace framelock::inspect {

// Plays the last few ticks up to so many again with a slower CPU, and calls `at_end` at the sync
// point. A value that then differs depends on timing. Unless `may_lag`, it slows the CPU only as
// far as the game keeps its pace, and may not call `at_end` at all. Only a rewind may follow.
void play_slowly(observe::Rerun& rerun, std::size_t seat, std::uint32_t ticks, bool may_lag,
                 const std::function<void()>& at_end);

}  // namespace framelock::inspect
