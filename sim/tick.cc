#include "sim/tick.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "sim/hash.h"
#include "sim/models/registry.h"

namespace framelock::sim {
namespace {

template <class Movement>
void spawn(Player& player, Point feet, const Level& level) {
  player = {.x = feet.x, .y = feet.y, .deaths = player.deaths};
  Movement::spawn(player, Movement::Body::of(player), level);
}

// Ends a life on a hazard, on a goal, or else below the level.
[[gnu::cold, gnu::noinline]] void finish(const World& world, Tile touched, Player& player) {
  player.vx = 0;
  player.vy = 0;
  if (any_of(touched, Tile::goal) && !any_of(touched, Tile::hazard)) {
    player.status = Status::won;
    player.won_frame = world.frame;
  } else {
    player.status = Status::dead;
    player.respawn_timer = respawn_frames;
    if (player.deaths < std::numeric_limits<decltype(player.deaths)>::max()) ++player.deaths;
  }
}

template <class Movement>
[[gnu::noinline]] void sit_out(const World& world, const Rules& rules, Pad pad, Player& player) {
  if (player.status == Status::dead && --player.respawn_timer == 0) {
    const auto seat = static_cast<std::size_t>(&player - world.players.data());
    spawn<Movement>(player, rules.starts[seat], rules.level);
  }
  player.buttons = pad;
}

// This hot path is one function with one copy, because it must fit in the console's fast memory.
template <class Movement>
[[gnu::flatten, gnu::noinline]] void advance(const World& world, const Rules& rules, Pad pad,
                                             Player& player) {
  if (player.status != Status::playing) [[unlikely]]
    return sit_out<Movement>(world, rules, pad, player);
  using Body = typename Movement::Body;
  const Input input{pad, std::exchange(player.buttons, pad)};
  Body body = Body::of(player);
  Movement::step(player, body, input, rules.tuning, rules.level);
  body.store(player);
  if (body.touched != Tile::empty || body.top() >= Body::tile_start(rules.level.height)) {
    finish(world, body.touched, player);
  }
}

// Records where a player's feet were before and after this frame's move.
struct Descent {
  std::int32_t from = 0;
  std::int32_t to = 0;
  bool in_play = false;  // throughout the frame
};

using Descents = std::array<Descent, max_players>;

// A player whose feet came down through another's head jumps off it. Every test reads the
// positions from before any bounce, so no seat has an advantage.
template <class Movement>
void bounce_off_heads(World& world, const Descents& descents, const Tuning& tuning) {
  using Body = typename Movement::Body;
  constexpr std::int32_t width = Body::Length::pixels(Body::width).raw;
  constexpr std::int32_t height = Body::Length::pixels(Body::height).raw;

  for (std::size_t seat = 0; seat < world.player_count; ++seat) {
    const Descent& feet = descents[seat];
    if (!feet.in_play || feet.to <= feet.from) continue;
    Player& player = world.players[seat];
    std::int32_t landing = feet.to;
    for (std::size_t other = 0; other < world.player_count; ++other) {
      const Descent& below = descents[other];
      const std::int32_t apart = player.x - world.players[other].x;
      if (below.in_play && feet.from <= below.from - height && apart > -width && apart < width) {
        landing = std::min(landing, below.to - height);
      }
    }
    if (landing == feet.to) continue;
    Body body = Body::of(player);
    // The body moves back only along the path just swept, which is known to be clear.
    body.y = {std::max(landing, feet.from)};
    Movement::jump(player, body, tuning);
    body.store(player);
    player.on_ground = false;
    player.coyote_timer = 0;
  }
}

template <class Movement>
[[gnu::noinline]] void tick_together(World& world, const Rules& rules, const Pads& pads) {
  Descents descents;
  for (std::size_t seat = 0; seat < world.player_count; ++seat) {
    Player& player = world.players[seat];
    const std::int32_t from = player.y;
    const bool was_playing = player.status == Status::playing;
    advance<Movement>(world, rules, pads[seat], player);
    descents[seat] = {from, player.y, was_playing && player.status == Status::playing};
  }
  bounce_off_heads<Movement>(world, descents, rules.tuning);
}

// Calls `action.operator()<Movement>()` with the model at `index`.
template <class... Each>
void with_model(ModelList<Each...>, std::uint32_t index, auto action) {
  std::uint32_t position = 0;
  (void)((index == position++ && (action.template operator()<Each>(), true)) || ...);
}

}  // namespace

World start_world(const Rules& rules, int player_count) {
  World world{.player_count = static_cast<std::uint32_t>(player_count)};
  with_model(Models{}, rules.tuning.model_index, [&]<class Movement>() {
    for (std::size_t seat = 0; seat < world.player_count; ++seat) {
      spawn<Movement>(world.players[seat], rules.starts[seat], rules.level);
    }
  });
  return world;
}

void tick(World& world, const Rules& rules, const Pads& pads) {
  ++world.frame;
  with_model(Models{}, rules.tuning.model_index, [&]<class Movement>() {
    if (world.player_count == 1) {
      advance<Movement>(world, rules, pads[0], world.players[0]);
    } else {
      tick_together<Movement>(world, rules, pads);
    }
  });
}

std::uint32_t hash(const World& world) {
  WordHash words;
  for (const auto word : std::bit_cast<std::array<std::uint32_t, sizeof(World) / 4>>(world)) {
    words.add(word);
  }
  return words.value();
}

}  // namespace framelock::sim
