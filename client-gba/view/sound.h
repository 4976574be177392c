#pragma once

// Effects on the console's tone generators.

#include <cstdint>

namespace framelock::gba {

enum class Sound : std::uint8_t { jump, land, death, win, cursor, coin, dash };

void start_sound();
void play_sound(Sound sound);

// Once a frame.
void continue_tune();

}  // namespace framelock::gba
