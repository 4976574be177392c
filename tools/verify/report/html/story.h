#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/verify/report/html/badge.h"

namespace framelock::report {

// Returns what happened to a replay and what to do next, as a Story of page/data.js.
nlohmann::json story_of(const verify::Verdict& verdict, const PageContext& context);

}  // namespace framelock::report
