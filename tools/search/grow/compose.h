#pragma once

#include <vector>

#include "tools/search/grow/explore.h"

namespace framelock::search {

// Shrinks a discovery, and returns the steps of a whole replay that makes it again. For new lines,
// only the frames round them are traced. `start` is the first moment of the same replay.
std::vector<formats::Step> compose(Prober& prober, const Discovery& discovery, const Moment& start,
                                   const Budget& budget);

}  // namespace framelock::search
