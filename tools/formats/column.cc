#include "tools/formats/column.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "tools/formats/error.h"
#include "tools/formats/text.h"

namespace framelock::formats {
namespace {

using Kind = sim::Field::Kind;

constexpr auto column_names = [] {
  std::array<std::string_view, columns.size()> names;
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = columns[i].name;
  return names;
}();

std::size_t parse_choice(std::span<const std::string_view> choices, std::string_view kind,
                         std::string_view text) {
  if (const auto index = find_name(choices, text)) return *index;
  throw InputError(fmt::format("unknown {} {}; {}", kind, quote(text), suggest(text, choices)));
}

std::int64_t parse_quantity(const sim::Field& field, std::string_view text) {
  constexpr double largest = 1e12;  // far past any real value, and still exact when scaled
  const auto value = parse_number(text);
  if (!value || std::abs(*value) > largest) {
    throw InputError(fmt::format("{} must be a number, not {}", field.name, quote(text)));
  }
  if (field.kind == Kind::length) return std::llround(*value * sim::shown_per_pixel);
  if (*value != std::floor(*value)) {
    throw InputError(fmt::format("{} must be a whole number, not {}", field.name, quote(text)));
  }
  return static_cast<std::int64_t>(*value);
}

}  // namespace

Row row_of(const sim::World& world, std::size_t seat, std::int32_t scale) {
  const sim::Player& player = world.players[seat];
  // Unrolled, so that each field's offset, size and kind are constants.
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    using sim::player_fields;
    return Row{world.frame, static_cast<std::int64_t>(seat) + 1,
               sim::shown_value(player_fields[I], player_fields[I].read(player), scale)...};
  }
  (std::make_index_sequence<sim::player_fields.size()>{});
}

std::size_t find_column(std::string_view name) {
  return parse_choice(column_names, "column", name);
}

sim::Pad parse_buttons(std::string_view text) {
  sim::Pad pad;
  if (text == "-") return pad;
  for (const std::string_view name : split(text, '+')) {
    if (name.empty()) throw InputError("a button is missing; write - for none");
    if (std::ranges::any_of(name, is_blank)) {
      throw InputError(
          fmt::format("{} is not a button; join buttons with +, as in RIGHT+A", quote(name)));
    }
    pad = pad.with(static_cast<sim::Button>(parse_choice(sim::button_names, "button", name)));
  }
  return pad;
}

std::int64_t parse_cell(std::size_t column, std::string_view text) {
  const sim::Field& field = columns[column];
  switch (field.kind) {
    case Kind::buttons: return parse_buttons(text).bits;
    case Kind::choice:
      return static_cast<std::int64_t>(parse_choice(field.choices, field.name, text));
    default: return parse_quantity(field, text);
  }
}

std::string format_cell(std::size_t column, std::int64_t shown) {
  std::array<char, sim::max_value_text> text;
  return {text.data(), sim::write_shown(text.data(), columns[column], shown)};
}

std::string format_buttons(sim::Pad pad) { return format_cell(column_named("buttons"), pad.bits); }

}  // namespace framelock::formats
