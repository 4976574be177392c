#include "sim/engine/any_world.h"

#include <memory>

#include "sim/hash.h"
#include "sim/tick.h"

namespace framelock::sim {

static_assert(platformer::respawn_frames == respawn_frames && platformer::sky_rows == sky_rows);

std::optional<AnyWorld> AnyWorld::from_bytes(std::span<const std::uint8_t> bytes) {
  const std::size_t size = bytes.size();
  if (size != sizeof(World) && (size < size_with(0) || size > sizeof(PlatformerWorld) ||
                                (size - size_with(0)) % sizeof(platformer::Actor) != 0)) {
    return std::nullopt;
  }
  AnyWorld world;
  world.size_ = static_cast<std::uint32_t>(size);
  std::memcpy(static_cast<void*>(&world.rich_), bytes.data(), size);
  return world;
}

Player AnyWorld::player(std::size_t seat) const {
  if (!is_platformer()) return simple_.players[seat];
  const platformer::Player& own = rich_.world.players[seat];
  const Anim in_air = own.vy < 0 ? Anim::jump : Anim::fall;
  return {.x = own.x,
          .y = own.y,
          .vx = own.vx,
          .vy = own.vy,
          .won_frame = own.won_frame,
          .buttons = rich_.held[seat],
          .deaths = own.deaths,
          .on_ground = own.on_ground,
          .facing = static_cast<Facing>(own.facing),
          .anim = own.anim <= platformer::Anim::fall ? static_cast<Anim>(own.anim) : in_air,
          .anim_frame = static_cast<std::uint8_t>(own.anim_clock / 4),
          .status = static_cast<Status>(own.status),
          .respawn_timer = own.respawn_timer};
}

bool AnyWorld::operator==(const AnyWorld& other) const {
  return size_ == other.size_ && std::memcmp(&rich_, &other.rich_, size_) == 0;
}

std::uint32_t hash(const AnyWorld& world) {
  if (!world.is_platformer()) return hash(world.simple());
  const auto* const bytes = std::assume_aligned<4>(world.bytes().data());
  WordHash words;
  for (std::size_t at = 0; at < world.bytes().size(); at += 4) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes + at, sizeof word);
    words.add(word);
  }
  return words.value();
}

}  // namespace framelock::sim
