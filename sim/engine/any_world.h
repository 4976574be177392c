#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "sim/platformer/world.h"
#include "sim/tuning.h"
#include "sim/world.h"

namespace framelock::sim {

// Rises when the bytes of a PlatformerWorld change. Its high byte keeps it apart from World's.
inline constexpr std::uint16_t platformer_state_version = 0x0101;

constexpr std::uint16_t state_version_of(const Tuning& tuning) {
  return tuning.is_platformer() ? platformer_state_version : state_version;
}

struct PlatformerWorld {
  Pads held{};  // on the last frame played, which tells a press from a hold
  platformer::World world;
};

// Holds all that changes in a game of any built-in model.
class AnyWorld {
 public:
  // The default world has no players.
  constexpr AnyWorld() : rich_() {}
  // NOLINTNEXTLINE(google-explicit-constructor): a World is one.
  constexpr AnyWorld(const World& world) : size_(sizeof world), simple_(world) {}

  // Returns nothing unless the size is that of some game's state. It checks nothing else.
  static std::optional<AnyWorld> from_bytes(std::span<const std::uint8_t> bytes);

  bool is_platformer() const { return size_ > sizeof(World); }
  // Call `rich` only if `is_platformer` is true, and `simple` only if it is false.
  const World& simple() const { return simple_; }
  const PlatformerWorld& rich() const { return rich_; }
  PlatformerWorld& rich() { return rich_; }

  // Calls `action` with the World or the PlatformerWorld, whichever it holds.
  auto visit(auto action) const { return is_platformer() ? action(rich_) : action(simple_); }

  std::uint32_t frame() const { return is_platformer() ? rich_.world.frame : simple_.frame; }
  std::uint32_t player_count() const {
    return is_platformer() ? rich_.world.player_count : simple_.player_count;
  }

  // Returns the fields that all models share. A move that the first three lack is a jump or a fall.
  Player player(std::size_t seat) const;

  // Returns only the bytes that the game uses.
  std::span<const std::uint8_t> bytes() const {
    return {reinterpret_cast<const std::uint8_t*>(&rich_), size_};
  }

  std::span<std::uint8_t> bytes() { return {reinterpret_cast<std::uint8_t*>(&rich_), size_}; }

  // Assigns as `=` does, but copies only the bytes that the game uses.
  void assign(const AnyWorld& other) {
    std::memcpy(static_cast<void*>(this), &other, sizeof size_ + other.size_);
  }

  bool operator==(const AnyWorld& other) const;

 private:
  friend class Engine;

  static constexpr std::uint32_t size_with(std::size_t actors) {
    return static_cast<std::uint32_t>(sizeof(PlatformerWorld) - (platformer::max_actors - actors) *
                                                                    sizeof(platformer::Actor));
  }

  std::uint32_t size_ = 0;
  union {
    PlatformerWorld rich_;
    World simple_;
  };
};

static_assert(std::is_trivially_copyable_v<AnyWorld> && sizeof(AnyWorld) == 1076);

// A World has the same hash here as it has by itself.
std::uint32_t hash(const AnyWorld& world);

}  // namespace framelock::sim
