#pragma once

// These open a game for measuring, on the longest floor that a level can have. A user's game that
// has its own levels ignores that floor.

#include <filesystem>

#include "sim/tuning.h"
#include "tools/machines/loader/loader.h"

namespace framelock::search {

inline constexpr int floor_margin = 32;  // pixels from its left end to the start

machines::GamePointer on_flat_floor(const sim::Tuning& tuning, machines::Loader& loader);
machines::GamePointer on_flat_floor(const std::filesystem::path& game_file,
                                    machines::Loader& loader);

// Uses the values that a golden's head records. `game_file` is empty for built-in physics. Throws
// InputError if this build does not know them.
machines::GamePointer on_flat_floor(const formats::Provenance& source,
                                    const std::filesystem::path& game_file);

}  // namespace framelock::search
