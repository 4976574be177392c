#include "tools/workbench/inputs.h"

#include <algorithm>

namespace framelock::workbench {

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
