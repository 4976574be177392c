#pragma once

#include <cstdint>
#include <string>

#include "tools/harness/verify.h"

namespace framelock::report {

inline constexpr std::int64_t max_gif_frames = 3600;

// The replay in real time, as a GIF, beside its golden if that differs. The verdict must have
// frames and no error. Of a longer replay it shows `max_gif_frames`, from a little before the
// divergence.
std::string to_gif(const harness::Verdict& verdict, formats::Overrides overrides);

}  // namespace framelock::report
