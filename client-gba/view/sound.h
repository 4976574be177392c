#pragma once

// Sound effects play on the console's tone generators.

#include <cstdint>

namespace framelock::gba {

enum class Sound : std::uint8_t { jump, land, death, win, cursor, coin, dash };

void start_sound();
void play_sound(Sound sound);

// Call once a frame.
void continue_tune();

}  // namespace framelock::gba
