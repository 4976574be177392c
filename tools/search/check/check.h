#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "tools/verify/verify.h"

namespace framelock::search {

// Returns how many frames the search for each `never` may play if the check gives no budget.
std::uint64_t usual_never_budget(const machines::Traits& game);

// Verifies a replay or a .check file. Searches are bounded by frames and never by a clock, so
// neither the computer nor `jobs` changes the verdict. The observer sees the inputs that break the
// first broken claim, or else a route that was found. Each claim is first tried on the replays
// beside the check, and on `suite_replays`, which come from every shard.
verify::Verdict verify_test(const std::filesystem::path& path, machines::Loader& loader,
                            verify::RowObserver* observer = nullptr, int jobs = 0,
                            std::span<const std::filesystem::path> suite_replays = {});

}  // namespace framelock::search
