#include "sim/engine/state_fields.h"

#include <algorithm>
#include <sstream>

#include "sim/field_text.h"
#include "sim/platformer/fields.h"

namespace framelock::sim {
namespace {

constexpr std::size_t platformer_offset = offsetof(PlatformerWorld, world);

StateField unsigned_field(std::string name, std::size_t offset, std::size_t size,
                          std::size_t stride = 0) {
  StateField field({.name = "",
                    .offset = static_cast<std::uint32_t>(offset),
                    .size = static_cast<std::uint32_t>(size),
                    .type = FRAMELOCK_UNSIGNED});
  field.name = std::move(name);
  field.stride = static_cast<std::uint32_t>(stride);
  return field;
}

void add_choice(StateField& field, std::string_view name) {
  field.min = 0;
  field.max = std::ssize(field.choices);
  field.choices.emplace_back(field.max, name);
}

StateField world_field(const Field& listed, std::int32_t scale) {
  // This is above any speed that a model reaches, and below any that could overflow.
  constexpr std::int64_t fastest = 4096;  // pixels a frame
  StateField field =
      unsigned_field(std::string(listed.name), offsetof(World, players) + listed.offset,
                     listed.size, sizeof(Player));
  field.max = std::min<std::int64_t>(field.max, INT32_MAX);
  if (listed.kind == Field::Kind::length) {
    field.sign_bit = 1U << 31;
    field.scale = static_cast<std::uint32_t>(scale);
    field.is_fraction = true;
    field.max = (listed.name[0] == 'v' ? fastest : 2 * max_level_side * tile_size) * scale;
    field.min = -field.max;
  }
  for (const std::string_view name : listed.choices) add_choice(field, name);
  return field;
}

StateField platformer_field(const FramelockField& listed, const std::string& prefix = "",
                            std::size_t offset = 0) {
  StateField field(listed);
  field.name.insert(0, prefix);
  field.offset += static_cast<std::uint32_t>(platformer_offset + offset);
  std::istringstream names(listed.names != nullptr ? listed.names : "");
  for (std::string name; names >> name;) add_choice(field, name);
  return field;
}

std::vector<StateField> platformer_fields(const platformer::Course& course) {
  using platformer::World;
  std::vector fields{unsigned_field("buttons", 0, sizeof(Pad), sizeof(Pad))};
  for (const FramelockField& each : platformer::player_fields)
    fields.push_back(platformer_field(each));
  for (std::size_t actor = 0; actor < course.actor_count(); ++actor) {
    const bool is_walker = actor < course.patrols.size();
    const std::string name = is_walker
                                 ? "enemy" + std::to_string(actor + 1)
                                 : "platform" + std::to_string(actor - course.patrols.size() + 1);
    for (const auto& each : is_walker ? platformer::walker_fields : platformer::platform_fields) {
      fields.push_back(platformer_field(
          each, name, offsetof(World, actors) + actor * sizeof(platformer::Actor)));
    }
  }
  for (std::size_t word = 0; word * 32 < course.coins.size(); ++word) {
    fields.push_back(unsigned_field("coins_taken" + std::to_string(word + 1),
                                    platformer_offset + offsetof(World, coins_taken) + word * 4,
                                    4));
  }
  return fields;
}

std::string text_of(const StateField& field, std::int64_t raw) {
  if (raw >= 0 && raw < std::ssize(field.choices)) return field.choices[raw].second;
  if (field.scale == 1 && field.name != "buttons") return std::to_string(raw);
  const Field shown{.kind = field.scale > 1 ? Field::Kind::length : Field::Kind::buttons};
  return std::string(
      ValueText(shown, static_cast<std::int32_t>(raw), static_cast<std::int32_t>(field.scale))
          .view());
}

}  // namespace

StateField::StateField(const FramelockField& listed)
    : offset(listed.offset),
      stride(listed.stride),
      size(listed.size),
      mask(UINT32_MAX >> (32 - 8 * size)),
      scale(std::max(listed.scale, 1U)),
      is_fraction(scale > 1),
      name(listed.name) {
  const std::uint32_t type = listed.type & ~FRAMELOCK_IS_GLOBAL_;
  is_float = type == FRAMELOCK_FLOAT;
  sign_bit = type == FRAMELOCK_SIGNED ? mask / 2 + 1 : 0;
  min = -std::int64_t{sign_bit};
  max = mask - sign_bit;
}

std::vector<StateField> fields_of(const Engine& engine) {
  const Tuning& tuning = engine.rules().tuning;
  std::vector<StateField> fields;
  if (tuning.is_platformer()) {
    fields = platformer_fields(engine.course());
  } else {
    for (const Field& each : player_fields)
      fields.push_back(world_field(each, tuning.model().scale));
  }
  std::ranges::find(fields, "on_ground", &StateField::name)->max = 1;
  return fields;
}

std::optional<Mismatch> first_mismatch(const Engine& engine, const AnyWorld& first,
                                       const AnyWorld& second) {
  if (first == second) return std::nullopt;
  if (first.bytes().size() != second.bytes().size()) {
    return Mismatch{0, "size", std::to_string(first.bytes().size()),
                    std::to_string(second.bytes().size())};
  }
  // Both kinds of world begin with these two.
  const std::size_t start = first.is_platformer() ? platformer_offset : 0;
  std::vector<StateField> fields = fields_of(engine);
  fields.insert(fields.begin(),
                {unsigned_field("frame", start, 4), unsigned_field("player_count", start + 4, 4)});
  for (const StateField& field : fields) {
    for (int seat = 0; seat < (field.stride == 0 ? 1 : max_players); ++seat) {
      const std::int64_t ours = field.read(first.bytes().data(), seat);
      const std::int64_t theirs = field.read(second.bytes().data(), seat);
      if (ours == theirs) continue;
      return Mismatch{field.stride == 0 ? 0 : seat + 1, field.name, text_of(field, ours),
                      text_of(field, theirs)};
    }
  }
  return Mismatch{0, "a coin that the level lacks", "free", "taken"};
}

}  // namespace framelock::sim
