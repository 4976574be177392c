#pragma once

// Tells a map's author how it was read.

#include <string>
#include <vector>

#include "tools/formats/maps/frame.h"
#include "tools/formats/maps/survey.h"

namespace framelock::formats::maps {

// What was taken for what, what was ignored, and what was read by the grid and not as it is drawn.
std::vector<std::string> describe(const Survey& survey, const Scale& scale, const Area& level);

// Says so, with what there is that could be marked, and how.
std::string nothing_to_stand_on(const Survey& survey);

}  // namespace framelock::formats::maps
