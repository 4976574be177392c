#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace framelock::sim {

inline constexpr int max_players = 4;

// These are bit numbers, in the order of the GBA's KEYINPUT register.
enum class Button : std::uint8_t { a, b, select, start, right, left, up, down, r, l };

inline constexpr std::array<std::string_view, 10> button_names{
    "A", "B", "SELECT", "START", "RIGHT", "LEFT", "UP", "DOWN", "R", "L"};

// A pad is the buttons that one player holds during one frame.
struct Pad {
  static constexpr std::uint16_t all_buttons = (1U << button_names.size()) - 1;

  std::uint16_t bits = 0;  // 1 is held

  constexpr bool operator==(const Pad&) const = default;

  constexpr bool held(Button button) const { return (bits >> static_cast<int>(button) & 1) != 0; }

  constexpr Pad with(Button button) const {
    return {static_cast<std::uint16_t>(bits | 1U << static_cast<int>(button))};
  }

  // 1 is right and -1 is left. Both together count as neither.
  constexpr int direction() const { return int{held(Button::right)} - int{held(Button::left)}; }
};

using Pads = std::array<Pad, max_players>;

}  // namespace framelock::sim
