#pragma once

#include <string>

#include "tools/formats/condition.h"

namespace framelock::review {

// Returns the same text for every spelling of the clause's column and player.
std::string subject_of(const formats::Clause& clause);

// These return whether `known` asks at least as much as `wanted`. The game is not known, so a
// column may hold any value. When in doubt, they return false.
bool implies(const formats::Clause& known, const formats::Clause& wanted);
bool implies(const formats::Condition& known, const formats::Condition& wanted);

}  // namespace framelock::review
