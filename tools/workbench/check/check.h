#pragma once

#include <filesystem>

#include "tools/harness/verify.h"

namespace framelock::workbench {

// As harness::verify, but the path may also be a .check file. Its searches are bounded by frames
// and never by a clock, so neither the machine nor `jobs` changes the verdict. The witness is shown
// the inputs that break the first broken claim, or else a route that was found.
harness::Verdict verify_test(const std::filesystem::path& path, machines::Loader& loader,
                             harness::Witness* witness = nullptr, int jobs = 0);

}  // namespace framelock::workbench
