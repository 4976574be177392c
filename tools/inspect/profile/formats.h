#pragma once

// Each profile here must have a frame. `old` is that of an older build, or null.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "tools/inspect/profile/suite_profile.h"

namespace framelock::inspect {

// Gives the costliest functions, the worst frames and the headroom, and what grew and shrank.
std::string to_text(const SuiteProfile& now, const SuiteProfile* old, std::size_t most_rows);

// Gives a line such as "main;update;jump 1234" for each stack, as flame graph tools read.
std::string to_folded(const SuiteProfile& profile);

// `options` are words for a shell, which the page's commands need to play as the suite did.
std::string to_html(const SuiteProfile& now, const SuiteProfile* old, std::string_view options,
                    std::span<const RomSuite::Trouble> troubles);

}  // namespace framelock::inspect
