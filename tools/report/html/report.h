#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "tools/harness/verify.h"

namespace framelock::report {

inline constexpr std::size_t max_drawing_bytes = 9'000'000;

// One page that needs no other file. It plays each replay again, with the same overrides. Replays
// are drawn, worst first, until their traces and levels fill `drawing_bytes`; the rest are listed.
std::string to_html(std::span<const harness::Verdict> verdicts, formats::Overrides overrides,
                    int jobs = 0, std::size_t drawing_bytes = max_drawing_bytes);

}  // namespace framelock::report
