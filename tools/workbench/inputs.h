#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/pad.h"
#include "tools/formats/replay.h"

namespace framelock::workbench {

using Inputs = std::vector<formats::Hold>;

inline constexpr sim::Pad right_pad = sim::Pad{}.with(sim::Button::right);
inline constexpr sim::Pad left_pad = sim::Pad{}.with(sim::Button::left);

// The first `frames` frames, with no empty hold and no two alike in a row.
Inputs first_frames(std::span<const formats::Hold> inputs, std::uint32_t frames);

}  // namespace framelock::workbench
