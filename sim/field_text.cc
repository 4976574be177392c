#include "sim/field_text.h"

#include <algorithm>
#include <charconv>

namespace framelock::sim {
namespace {

char* write_text(char* out, std::string_view text) {
  return std::copy(text.begin(), text.end(), out);
}

char* write_count(char* out, std::int64_t count) {
  constexpr std::size_t longest = 20;
  return std::to_chars(out, out + longest, count).ptr;
}

char* write_length(char* out, std::int64_t shown) {
  if (shown < 0) *out++ = '-';
  const std::int64_t size = shown < 0 ? -shown : shown;
  out = write_count(out, size / shown_per_pixel);
  std::int64_t fraction = size % shown_per_pixel;
  if (fraction != 0) *out++ = '.';
  while (fraction != 0) {
    fraction *= 10;
    *out++ = static_cast<char>('0' + fraction / shown_per_pixel);
    fraction %= shown_per_pixel;
  }
  return out;
}

char* write_buttons(char* out, Pad pad) {
  // The direction comes first, as players say it: RIGHT+A.
  constexpr std::array order{Button::right,  Button::left, Button::up, Button::down,
                             Button::a,      Button::b,    Button::l,  Button::r,
                             Button::select, Button::start};
  char* const begin = out;
  for (const Button button : order) {
    if (!pad.held(button)) continue;
    if (out != begin) *out++ = '+';
    out = write_text(out, button_names[static_cast<std::size_t>(button)]);
  }
  return out == begin ? write_text(out, "-") : out;
}

}  // namespace

char* write_shown(char* out, const Field& field, std::int64_t shown) {
  const auto index = static_cast<std::uint64_t>(shown);
  switch (field.kind) {
    case Field::Kind::length: return write_length(out, shown);
    case Field::Kind::buttons:
      if (index <= Pad::all_buttons) return write_buttons(out, {static_cast<std::uint16_t>(index)});
      break;
    case Field::Kind::choice:
      if (index < field.choices.size()) {
        return write_text(out, field.choices[static_cast<std::size_t>(index)]);
      }
      break;
    case Field::Kind::count: break;
  }
  // A corrupt value has no name, and a desync report must still show it.
  return write_count(out, shown);
}

ValueText::ValueText(const Field& field, std::int32_t raw, std::int32_t scale)
    : size_(static_cast<std::size_t>(
          write_shown(text_.data(), field, shown_value(field, raw, scale)) - text_.data())) {}

}  // namespace framelock::sim
