#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/pad.h"
#include "tools/formats/replay.h"
#include "tools/machines/game.h"
#include "tools/search/random.h"

namespace framelock::search {

using Inputs = std::vector<formats::Hold>;

inline constexpr sim::Pad right_pad = sim::Pad{}.with(sim::Button::right);
inline constexpr sim::Pad left_pad = sim::Pad{}.with(sim::Button::left);

inline bool is_hold(const formats::Step& step) {
  return std::holds_alternative<formats::Hold>(step);
}

inline bool plays_frames(const formats::Step& step) {
  return is_hold(step) || std::holds_alternative<formats::Wait>(step);
}

template <class Kind>
std::vector<formats::Step> without_steps(std::vector<formats::Step> steps) {
  std::erase_if(steps,
                [](const formats::Step& step) { return std::holds_alternative<Kind>(step); });
  return steps;
}

// Appends frames, joining them to the last step if that holds the same buttons.
void append_hold(std::vector<formats::Step>& steps, const sim::Pads& pads, std::uint32_t frames);

// Returns the game's listed buttons, or else all but START and SELECT, which mostly open menus.
sim::Pad searched_buttons(const machines::Traits& traits);

// Keeps only `buttons`, and drops opposite directions, which no d-pad can press together.
sim::Pad limited_to(sim::Pad buttons, sim::Pad pad);

// Returns random play for every player, with only the searched buttons.
Inputs random_inputs(Random& random, const machines::Traits& traits, std::uint32_t frames);

// These split inputs after `frames` frames. They drop empty holds, and join neighbours that match.
Inputs first_frames(std::span<const formats::Hold> inputs, std::uint32_t frames);
Inputs after_frames(std::span<const formats::Hold> inputs, std::uint32_t frames);

Inputs joined(Inputs first, std::span<const formats::Hold> second);

}  // namespace framelock::search
