#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/machines/loader/linked_rom.h"

namespace framelock::play {

// A replay's pads go by tick, and a network's by video frame. This plays the replay here to learn
// on which frame each tick falls, with a console for each save. Throws InputError.
std::vector<sim::Pads> pads_by_video_frame(const machines::Playable& script,
                                           const machines::LinkedRom& rom,
                                           std::span<const std::string> saves);

}  // namespace framelock::play
