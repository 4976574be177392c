#pragma once

#include <filesystem>

#include "tools/verify/verify.h"

namespace framelock::crosscheck {

// Plays a replay in its ROM and on the host, and fails it where their bytes first differ. It reads
// no golden and checks no `expect`.
verify::Verdict check(const std::filesystem::path& replay, machines::Loader& loader);

}  // namespace framelock::crosscheck
