#pragma once

#include <string>

#include "tools/verify/report/recording.h"

namespace framelock::report {

// One screen is enough to learn that the game draws its own.
inline constexpr Excerpt gif_excerpt{.max_frames = 3600, .screens = 1, .keeps_only_places = true};

// Animates the recorded frames in real time; there must be some. A game that draws its own screen
// is played again to capture it. Any other is plotted, and it throws if there is no x and y.
std::string to_gif(const verify::Verdict& verdict, const Recording& recording,
                   const Verifier& verifier);

}  // namespace framelock::report
