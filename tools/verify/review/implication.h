#pragma once

// Whether one condition asks at least as much as another. The game is not known, so a column may
// hold any value, and what cannot be told is taken as no.

#include <string>

#include "tools/formats/condition.h"

namespace framelock::review {

// The same for every spelling of the clause's column and player.
std::string subject_of(const formats::Clause& clause);

bool implies(const formats::Clause& known, const formats::Clause& wanted);
bool implies(const formats::Condition& known, const formats::Condition& wanted);

}  // namespace framelock::review
