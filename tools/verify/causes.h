#pragma once

#include <string>
#include <vector>

#include "tools/formats/provenance.h"

namespace framelock::verify {

// Returns why two traces differ, from what each was made of. It gives at least one sentence.
std::vector<std::string> find_causes(const formats::Provenance& before,
                                     const formats::Provenance& now);

}  // namespace framelock::verify
