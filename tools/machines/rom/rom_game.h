#pragma once

#include <optional>

#include "tools/machines/game_source.h"

namespace framelock::machines {

// With `state`, its columns are a core's, at the game file's `state` symbol. Throws InputError.
GamePointer open_rom(const SourcePointer& source, const std::optional<StateLayout>& state = {});

}  // namespace framelock::machines
