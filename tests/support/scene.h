#pragma once

#include <cstdint>
#include <random>
#include <string_view>

#include "sim/tick.h"
#include "tools/formats/owned_pack.h"

namespace framelock::testing {

// `level` is the text of a .level file. `tuning` is a built-in name, followed by any KEY=VALUE.
formats::OwnedPack game_of(std::string_view level, std::string_view tuning,
                           const formats::Starts& starts = {});

// A game in progress, read in pixels.
struct Scene {
  explicit Scene(const formats::OwnedPack& played, int player_count = 1);

  // `buttons` is as in a replay: "RIGHT+A", or "RIGHT | -" for two players.
  Scene& play(int frames, std::string_view buttons = "-");

  sim::Player& player(std::size_t seat = 0) { return world.players[seat]; }
  double x(std::size_t seat = 0) const { return pixels(world.players[seat].x); }
  double y(std::size_t seat = 0) const { return pixels(world.players[seat].y); }
  double pixels(std::int32_t raw) const { return static_cast<double>(raw) / game.model().scale; }

  formats::OwnedPack game;
  sim::World world;
  sim::Pads pads{};  // of the last frame
};

// Buttons that change about every eighth frame, the same for one seed on every machine.
class RandomPads {
 public:
  explicit RandomPads(std::uint32_t seed) : random_(seed) {}

  const sim::Pads& next();

 private:
  std::mt19937 random_;
  sim::Pads pads_{};
};

}  // namespace framelock::testing
