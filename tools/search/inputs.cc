#include "tools/search/inputs.h"

#include <algorithm>

#include "tools/machines/dpad.h"

namespace framelock::search {

sim::Pad searched_buttons(const machines::Traits& traits) {
  constexpr sim::Pad menu = sim::Pad{}.with(sim::Button::start).with(sim::Button::select);
  return traits.buttons != sim::Pad{} ? traits.buttons
                                      : sim::Pad{sim::Pad::all_buttons ^ menu.bits};
}

sim::Pad limited_to(sim::Pad buttons, sim::Pad pad) {
  pad.bits &= buttons.bits;
  return machines::without_opposites(pad);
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

Inputs after_frames(std::span<const formats::Hold> inputs, std::uint32_t frames) {
  Inputs kept;
  for (const formats::Hold& hold : inputs) {
    const std::uint32_t skipped = std::min(hold.frames, frames);
    append(kept, hold.pads, hold.frames - skipped);
    frames -= skipped;
  }
  return kept;
}

}  // namespace framelock::search
