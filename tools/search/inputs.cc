#include "tools/search/inputs.h"

#include <algorithm>

#include "tools/machines/dpad.h"

namespace framelock::search {

void append_hold(std::vector<formats::Step>& steps, const sim::Pads& pads, std::uint32_t frames) {
  auto* const last = steps.empty() ? nullptr : std::get_if<formats::Hold>(&steps.back());
  if (last != nullptr && last->pads == pads) {
    last->frames += frames;
  } else if (frames > 0) {
    steps.emplace_back(formats::Hold{frames, pads});
  }
}

sim::Pad searched_buttons(const machines::Traits& traits) {
  constexpr sim::Pad menu = sim::Pad{}.with(sim::Button::start).with(sim::Button::select);
  return traits.buttons != sim::Pad{} ? traits.buttons
                                      : sim::Pad{sim::Pad::all_buttons ^ menu.bits};
}

sim::Pad limited_to(sim::Pad buttons, sim::Pad pad) {
  pad.bits &= buttons.bits;
  return machines::without_opposites(pad);
}

// Even odds would keep the player on one spot, so each run picks how fast it changes buttons and
// which direction it favours.
Inputs random_inputs(Random& random, const machines::Traits& traits, std::uint32_t frames) {
  // A survey for the buttons would stumble on the very faults that are looked for here.
  const sim::Pad buttons = searched_buttons(traits);
  const std::uint32_t longest_hold = 2U << random.roll(7);
  const std::uint32_t rightward = random.roll(9);  // in eighths
  const unsigned others = buttons.bits & ~(left_pad.with(traits.jump).bits | right_pad.bits);
  const auto random_pad = [&]() -> sim::Pad {
    const auto any_bits = [&] {
      return static_cast<std::uint16_t>(random.roll(sim::Pad::all_buttons + 1));
    };
    if (random.roll(16) == 0) return {any_bits()};
    const sim::Pad way = random.roll(8) < rightward ? right_pad : left_pad;
    sim::Pad pad = random.roll(6) == 0 ? sim::Pad{} : way;
    if (others != 0) pad.bits |= any_bits() & others & any_bits();
    return random.roll(2) == 0 ? pad.with(traits.jump) : pad;
  };
  Inputs inputs;
  while (frames > 0) {
    sim::Pads pads{};
    std::generate_n(pads.begin(), traits.player_count,
                    [&] { return limited_to(buttons, random_pad()); });
    const std::uint32_t held = std::min(1 + random.roll(longest_hold), frames);
    append(inputs, pads, held);
    frames -= held;
  }
  return inputs;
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

Inputs joined(Inputs first, std::span<const formats::Hold> second) {
  for (const formats::Hold& hold : second) append(first, hold.pads, hold.frames);
  return first;
}

}  // namespace framelock::search
