#pragma once

#include <memory>

#include "tools/machines/core/layout.h"
#include "tools/machines/core/library.h"
#include "tools/machines/machine.h"

namespace framelock::machines {

// All three must outlive it. A snapshot is the state's bytes, and then the last pads.
std::unique_ptr<Machine> start_core(Library& library, const Layout& layout,
                                    const FramelockRules& rules);

}  // namespace framelock::machines
