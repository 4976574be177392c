#include "tools/workbench/inputs.h"

#include <algorithm>

namespace framelock::workbench {

void append(Inputs& inputs, const sim::Pads& pads, std::uint32_t frames) {
  if (!inputs.empty() && inputs.back().pads == pads) {
    inputs.back().frames += frames;
  } else if (frames > 0) {
    inputs.push_back({frames, pads});
  }
}

std::uint32_t count_frames(std::span<const formats::Hold> inputs) {
  std::uint32_t frames = 0;
  for (const formats::Hold& hold : inputs) frames += hold.frames;
  return frames;
}

Inputs first_frames(std::span<const formats::Hold> inputs, std::uint32_t frames) {
  Inputs kept;
  for (const formats::Hold& hold : inputs) {
    const std::uint32_t taken = std::min(hold.frames, frames);
    append(kept, hold.pads, taken);
    frames -= taken;
  }
  return kept;
}

}  // namespace framelock::workbench
