#pragma once

#include <string>

#include "tools/search/reuse/reuse.h"

namespace framelock::search {

// Returns one line, without its newline.
std::string describe(const Reuse& reuse);

}  // namespace framelock::search
