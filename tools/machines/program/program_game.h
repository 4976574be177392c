#pragma once

#include "tools/machines/game_source.h"

namespace framelock::machines {

// Opens a user's game in any language, which reads inputs and prints CSV. Throws InputError.
GamePointer open_program(const SourcePointer& source);

}  // namespace framelock::machines
