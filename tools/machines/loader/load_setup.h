#pragma once

#include "tools/formats/replay.h"
#include "tools/machines/setup.h"

namespace framelock::machines {

// Reads the scenario's own set-up, or else its game file's, with all that lead to it. Returns null
// if there is none. Throws InputError.
SetupPointer load_setup(const formats::Scenario& scenario);

}  // namespace framelock::machines
