#pragma once

#include "tools/machines/game_source.h"

namespace framelock::machines {

// Opens a user's physics in a shared library. Throws InputError.
GamePointer open_core(const SourcePointer& source);

StateLayout state_layout_of_core(const SourcePointer& source);

}  // namespace framelock::machines
