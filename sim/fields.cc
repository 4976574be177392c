#include "sim/fields.h"

namespace framelock::sim {
namespace {

template <class Owner>
std::optional<FieldDifference> compare(std::span<const Field> fields, const Owner& first,
                                       const Owner& second, int player) {
  for (const Field& field : fields) {
    const FieldDifference values{&field, player, field.read(first), field.read(second)};
    if (values.first != values.second) return values;
  }
  return std::nullopt;
}

}  // namespace

std::optional<FieldDifference> first_difference(const World& first, const World& second) {
  auto found = compare(world_fields, first, second, 0);
  for (std::size_t seat = 0; seat < max_players && !found; ++seat) {
    found = compare(player_fields, first.players[seat], second.players[seat],
                    static_cast<int>(seat) + 1);
  }
  return found;
}

}  // namespace framelock::sim
