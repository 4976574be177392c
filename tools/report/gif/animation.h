#pragma once

#include <cstdint>
#include <string>

#include "tools/report/recording.h"

namespace framelock::report {

inline constexpr std::int64_t max_gif_frames = 3600;

// The replay in real time, as a GIF, beside its golden if that differs. The recording must have
// frames. Throws if it has no x and y.
std::string to_gif(const harness::Verdict& verdict, const Recording& recording);

}  // namespace framelock::report
