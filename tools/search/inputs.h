#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/pad.h"
#include "tools/formats/replay.h"
#include "tools/machines/game.h"

namespace framelock::search {

using Inputs = std::vector<formats::Hold>;

inline constexpr sim::Pad right_pad = sim::Pad{}.with(sim::Button::right);
inline constexpr sim::Pad left_pad = sim::Pad{}.with(sim::Button::left);

// What a search may press: the buttons that the game lists, or else all but START and SELECT, which
// mostly lead to menus.
sim::Pad searched_buttons(const machines::Traits& traits);

// Only those of `buttons`, and neither of two opposite directions, which no d-pad can press.
sim::Pad limited_to(sim::Pad buttons, sim::Pad pad);

// The first `frames` frames, with no empty hold and no two alike in a row.
Inputs first_frames(std::span<const formats::Hold> inputs, std::uint32_t frames);

// Those that follow them.
Inputs after_frames(std::span<const formats::Hold> inputs, std::uint32_t frames);

}  // namespace framelock::search
