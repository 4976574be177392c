#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "tools/verify/verify.h"

namespace framelock::search {

// The frames that the search for each `never` may play if the check gives no budget.
std::uint64_t usual_never_budget(const machines::Traits& game);

// As verify::verify, but the path may also be a .check file. Its searches are bounded by frames
// and never by a clock, so neither the machine nor `jobs` changes the verdict. The observer is
// shown the inputs that break the first broken claim, or else a route that was found. A `never` is
// first tried on the replays beside the check, and on `suite_replays`, which are of every shard.
verify::Verdict verify_test(const std::filesystem::path& path, machines::Loader& loader,
                            verify::RowObserver* observer = nullptr, int jobs = 0,
                            std::span<const std::filesystem::path> suite_replays = {});

}  // namespace framelock::search
