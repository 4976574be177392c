#pragma once

#include <filesystem>
#include <span>

#include "tools/verify/review/review.h"

namespace framelock::review {

// Compares the replays, their goldens, the checks and their game files with what they were at the
// base. `changes` are those of the replays.
WeakenedFiles find_weakened(std::span<const Change> changes,
                            std::span<const std::filesystem::path> checks, const BaseRevision& base,
                            machines::Loader& loader);

}  // namespace framelock::review
