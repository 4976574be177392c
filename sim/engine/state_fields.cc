#include "sim/engine/state_fields.h"

#include <algorithm>

#include "sim/field_text.h"
#include "sim/platformer/fields.h"

namespace framelock::sim {
namespace {

StateField named(const std::string& prefix, FramelockField place, std::size_t bytes_on = 0) {
  place.offset += static_cast<std::uint32_t>(bytes_on);
  StateField field{prefix + place.name, place};
  for (std::string_view rest = place.names != nullptr ? place.names : ""; !rest.empty();) {
    field.choices.push_back(rest.substr(0, rest.find(' ')));
    rest.remove_prefix(std::min(field.choices.back().size() + 1, rest.size()));
  }
  return field;
}

std::string text_of(const Field& field, std::int64_t raw, std::int32_t scale) {
  return std::string(ValueText(field, static_cast<std::int32_t>(raw), scale).view());
}

std::string text_of(const StateField& field, std::int64_t raw) {
  if (raw >= 0 && raw < std::ssize(field.choices)) return std::string(field.choices[raw]);
  if (field.place.scale == 1) return std::to_string(raw);
  return text_of({.kind = Field::Kind::length}, raw, platformer::pixel);
}

std::optional<Mismatch> rich_mismatch(const platformer::Course& course,
                                      const PlatformerWorld& first, const PlatformerWorld& second) {
  for (std::size_t seat = 0; seat < max_players; ++seat) {
    if (first.held[seat] == second.held[seat]) continue;
    const Field buttons{.kind = Field::Kind::buttons};
    return Mismatch{static_cast<int>(seat) + 1, "buttons",
                    text_of(buttons, first.held[seat].bits, 1),
                    text_of(buttons, second.held[seat].bits, 1)};
  }
  std::vector<StateField> fields = fields_of(course);
  fields.insert(fields.begin(),
                {named("", FRAMELOCK_FIELD("frame", platformer::World, frame, 1)),
                 named("", FRAMELOCK_FIELD("player_count", platformer::World, player_count, 1))});
  for (const StateField& field : fields) {
    for (std::size_t seat = 0; seat < std::max(field.place.seats, 1U); ++seat) {
      const std::int64_t ours = field.read(first.world, seat);
      const std::int64_t theirs = field.read(second.world, seat);
      if (ours == theirs) continue;
      return Mismatch{field.place.stride == 0 ? 0 : static_cast<int>(seat) + 1, field.name,
                      text_of(field, ours), text_of(field, theirs)};
    }
  }
  return Mismatch{0, "a coin that the level lacks", "free", "taken"};
}

}  // namespace

std::vector<StateField> fields_of(const platformer::Course& course) {
  std::vector<StateField> fields;
  fields.reserve(std::size(platformer::player_fields));
  for (const FramelockField& each : platformer::player_fields) fields.push_back(named("", each));
  for (std::size_t actor = 0; actor < course.actor_count(); ++actor) {
    const bool is_walker = actor < course.patrols.size();
    const std::string name = is_walker
                                 ? "enemy" + std::to_string(actor + 1)
                                 : "platform" + std::to_string(actor - course.patrols.size() + 1);
    for (const auto& each : is_walker ? platformer::walker_fields : platformer::platform_fields) {
      fields.push_back(named(
          name, each, offsetof(platformer::World, actors) + actor * sizeof(platformer::Actor)));
    }
  }
  for (std::size_t word = 0; word * 32 < course.coins.size(); ++word) {
    fields.push_back(named("coins_taken" + std::to_string(word + 1),
                           {.name = "", .size = 4, .type = FRAMELOCK_UNSIGNED, .scale = 1},
                           offsetof(platformer::World, coins_taken) + word * 4));
  }
  return fields;
}

std::optional<Mismatch> first_mismatch(const Engine& engine, const AnyWorld& first,
                                       const AnyWorld& second) {
  if (first == second) return std::nullopt;
  if (first.bytes().size() != second.bytes().size()) {
    return Mismatch{0, "size", std::to_string(first.bytes().size()),
                    std::to_string(second.bytes().size())};
  }
  if (first.is_platformer()) return rich_mismatch(engine.course(), first.rich(), second.rich());
  const FieldDifference found = first_difference(first.simple(), second.simple()).value();
  const std::int32_t scale = engine.rules().tuning.model().scale;
  return Mismatch{found.player, std::string(found.field->name),
                  text_of(*found.field, found.first, scale),
                  text_of(*found.field, found.second, scale)};
}

}  // namespace framelock::sim
