#pragma once

#include <filesystem>

#include "tools/verify/verify.h"

namespace framelock::verify {

// Plays a replay again, against the `trace` that its `first` play wrote. This play starts the other
// way, from power-on or from the set-up's snapshot, and passes through a snapshot halfway. Unless
// it agrees, the verdict has an `unrepeatable_cause`. Throws InputError.
Verdict play_again(const machines::Playable& playable, const Playthrough& first,
                   const std::filesystem::path& trace, const std::filesystem::path& screens = {});

}  // namespace framelock::verify
