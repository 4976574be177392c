// Each runs over a fixed range of seeds, and a failure prints the level and the tuning.

#include <random>

#include "sim/platformer/actors/platform.h"
#include "tests/sim/platformer/playground.h"
#include "third_party/catch2.h"
#include "tools/base/error.h"
#include "tools/formats/tuning_file.h"

namespace framelock::platformer {
namespace {

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : random_(seed) {}
  int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
  char among(std::string_view symbols) { return symbols[random_() % symbols.size()]; }

 private:
  std::mt19937 random_;
};

constexpr int side = 14;  // tiles

// A jumble of those symbols, with a clearing to start in.
std::string jumble(Dice& dice, std::string_view symbols, int platforms) {
  std::string text;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const bool is_clearing = row < 9 && column > 3 && column < 9;
      text += row == side - 1                         ? '#'
              : row == 8 && column == 6               ? '1'
              : is_clearing || dice.between(0, 2) > 0 ? '.'
                                                      : dice.among(symbols);
    }
    text += '\n';
  }
  for (; platforms > 0; --platforms) {
    text += "platform " + std::to_string(dice.between(1, 4));
    for (const char* word : {" at ", " to ", " to "}) {
      text += word + std::to_string(dice.between(0, side)) + ' ';
      text += std::to_string(dice.between(2, side));
    }
    text += '\n';
  }
  return text;
}

// Each key is at its default, at one end of its range or anywhere in it.
formats::NamedTuning any_tuning(Dice& dice) {
  formats::NamedTuning named = formats::load_tuning("platformer");
  for (std::size_t i = 0; const sim::Key& key : named.tuning.model().keys) {
    const std::array values{key.initial, key.min, key.max, dice.between(key.min, key.max)};
    named.tuning.values[i++] = values[dice.between(0, 3)];
  }
  return named;
}

formats::LevelFile level_from(const std::string& text) {
  std::istringstream stream(text);
  return formats::parse_level(stream, "seeded.level");
}

// This knows the shapes by itself, and shares no code with the core.
bool is_solid_at(const sim::Level& level, double x, double y) {
  const auto column = static_cast<std::int32_t>(std::floor(x / 8));
  const auto row = static_cast<std::int32_t>(std::floor(y / 8));
  const double across = x - column * 8;
  const double up = (row + 1) * 8 - y;
  switch (static_cast<int>(level.at(column, row))) {
    case FRAMELOCK_SOLID: return true;
    case FRAMELOCK_RISE: return up < across;
    case FRAMELOCK_FALL: return up < 8 - across;
    case FRAMELOCK_RISE_LOW: return up < across / 2;
    case FRAMELOCK_RISE_HIGH: return up < 4 + across / 2;
    case FRAMELOCK_FALL_HIGH: return up < 8 - across / 2;
    case FRAMELOCK_FALL_LOW: return up < 4 - across / 2;
    default: return false;
  }
}

// By points round its outline, which are nearer together than any tile is wide.
bool is_stuck(Playground& game) {
  constexpr double inset = 0.0001;
  const Tuning& tuning = game.engine.course().tuning;
  const double half = tuning.body_width / 2.0 - inset;
  for (int i = 0; i <= 16; ++i) {
    const double x = game.x() - half + half * i / 8;
    const double y = game.y() - inset - (tuning.body_height - 2 * inset) * i / 16;
    for (const auto& [px, py] : {std::pair(x, game.y() - inset),
                                 {x, game.y() - tuning.body_height + inset},
                                 {game.x() - half, y},
                                 {game.x() + half, y}}) {
      if (is_solid_at(game.game.rules().level, px, py)) return true;
    }
  }
  return false;
}

// Whether the feet went from above a platform to below it, while over it throughout.
bool fell_through_platform(const World& before, const World& after, const Course& course) {
  const std::int32_t half_body = course.tuning.body_width * pixel / 2;
  for (std::size_t i = 0; i < course.routes.size(); ++i) {
    const auto is_over = [&](const World& world) {
      return magnitude(world.players[0].x - world.actors[i].x) <
             course.routes[i].half_width + half_body - 4 * pixel;
    };
    if (is_over(before) && is_over(after) && before.players[0].y <= before.actors[i].y &&
        after.players[0].y > after.actors[i].y) {
      return true;
    }
  }
  return false;
}

TEST_CASE("nothing tunnels or sticks in a slope or a moving platform") {
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    const std::string level = jumble(dice, "#-/\\([])HS", 3);
    const formats::NamedTuning tuning = any_tuning(dice);
    INFO(level << formats::format_tuning(tuning.tuning));
    Playground game({level_from(level), tuning});
    testing::RandomPads pads(seed);
    for (int frame = 1; frame <= 400; ++frame) {
      const World before = game.world();
      game.engine.tick(game.state, pads.next());
      if (is_stuck(game)) FAIL("inside a solid on frame " << frame);
      // Less than a tile and the least body, so no tile lies between two frames' bodies.
      const bool leapt = magnitude(game.player().x - before.players[0].x) > 14 * pixel + 4 * pixel;
      if (leapt || game.y() > (side - 1) * 8) FAIL("through a solid on frame " << frame);
      if (!fell_through_platform(before, game.world(), game.engine.course())) continue;
      game.player().y -= 1;
      if (!is_stuck(game)) FAIL("through a platform, with no ceiling, on frame " << frame);
      game.player().y += 1;
    }
  }
}

// A run of slopes and flats, with a start on the flat at its left.
std::string hills(Dice& dice) {
  constexpr int rows = 40;
  std::vector<std::string> lines(rows);
  int top = rows / 2;
  const auto add = [&](char surface) {
    for (int row = 0; row < rows; ++row) lines[row] += row < top ? '.' : row == top ? surface : '#';
  };
  for (int i = 0; i < 5; ++i) add('#');
  lines[top - 1][2] = '1';
  for (int piece = 0; piece < 18; ++piece) {
    const std::array<std::string_view, 6> pieces{"#", "/", "\\", "([", "])", "()"};
    const std::string_view chosen = pieces[dice.between(0, 5)];
    for (const char symbol : chosen) {
      if (symbol == '/' || symbol == '(') --top;
      add(symbol);
      if (symbol == '\\' || symbol == ')') ++top;
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

TEST_CASE("a walk over any run of slopes never leaves the ground, and gets to the end") {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    const std::string level = hills(dice);
    const std::string keys = "body_width=" + std::to_string(dice.between(6, 32)) +
                             " run_speed=" + std::to_string(dice.between(60, 600));
    INFO(level << keys);
    Playground game(level, keys);
    const double half = game.engine.course().tuning.body_width / 2.0;
    const double end = game.game.rules().level.width * 8 - half;
    for (const auto& [way, goal] : {std::pair("RIGHT", end), {"LEFT", half}}) {
      game.play_until(way,
                      [&, goal = goal] { return !game.player().on_ground || game.x() == goal; });
      REQUIRE(game.player().on_ground);
      REQUIRE(game.x() == goal);
    }
  }
}

formats::LevelFile mirrored(formats::LevelFile level) {
  const double width = level.width * 8;
  if (level.rich_cells.empty()) level.rich_cells = level.cells;
  for (auto row = level.rich_cells.begin(); row != level.rich_cells.end(); row += level.width) {
    std::reverse(row, row + level.width);
  }
  for (std::uint8_t& cell : level.rich_cells) {
    constexpr std::array<std::uint8_t, 6> images{FRAMELOCK_FALL,      FRAMELOCK_RISE,
                                                 FRAMELOCK_FALL_LOW,  FRAMELOCK_FALL_HIGH,
                                                 FRAMELOCK_RISE_HIGH, FRAMELOCK_RISE_LOW};
    if (cell >= FRAMELOCK_RISE) cell = images[cell - FRAMELOCK_RISE];
  }
  level.starts[0]->x = width - level.starts[0]->x;
  for (formats::LevelObject& object : level.objects) {
    object.top_left[0] = width - object.top_left[0] - object.width;
    for (auto& corner : object.path) corner[0] = width - corner[0] - object.width;
  }
  return level;
}

sim::Pads mirrored(sim::Pads pads) {
  for (sim::Pad& pad : pads) {
    if (pad.direction() != 0) pad.bits ^= FRAMELOCK_LEFT | FRAMELOCK_RIGHT;
  }
  return pads;
}

TEST_CASE("a mirrored level with mirrored inputs gives the mirrored trace") {
  constexpr std::int32_t width = side * tile;
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    const std::string level = jumble(dice, "###--//\\\\([])HHSoe^", 2);
    const formats::NamedTuning tuning =
        seed % 2 == 0 ? formats::load_tuning("platformer") : any_tuning(dice);
    INFO(level << formats::format_tuning(tuning.tuning));
    Playground game({level_from(level), tuning}, 2);
    Playground image({mirrored(level_from(level)), tuning}, 2);
    // Players begin facing right and walkers left, wherever they are.
    const std::size_t walkers = game.engine.course().patrols.size();
    for (std::size_t i = 0; i < walkers; ++i) image.world().actors[i].phase = Actor::right;
    std::array<bool, 2> is_new{true, true};
    testing::RandomPads pads(seed);
    for (int frame = 1; frame <= 400; ++frame) {
      for (const std::size_t seat : {0, 1}) {
        if (is_new[seat]) image.player(seat).facing = Facing::left;
        is_new[seat] = game.player(seat).respawn_timer == 1;
      }
      const sim::Pads held = pads.next();
      game.engine.tick(game.state, held);
      image.engine.tick(image.state, mirrored(held));
      for (const std::size_t seat : {0, 1}) {
        Player reflected = image.player(seat);
        reflected.x = width - reflected.x;
        reflected.vx = -reflected.vx;
        if (!is_new[seat]) reflected.face(-reflected.forward());
        if (std::memcmp(&reflected, &game.player(seat), sizeof reflected) != 0) {
          FAIL("player " << seat + 1 << " on frame " << frame << " at " << game.x(seat) << ' '
                         << game.y(seat));
        }
      }
      for (std::size_t i = 0; i < game.engine.course().actor_count(); ++i) {
        const Actor& actor = image.world().actors[i];
        if (Spot{width - actor.x, actor.y} !=
            Spot{game.world().actors[i].x, game.world().actors[i].y}) {
          FAIL("actor " << i << " on frame " << frame);
        }
      }
    }
  }
}

// The sanitized run of the tests traps any overflow. This holds the state to the bounds that rule
// one out, at the far corner of the largest level and under the ceiling of the sky.
TEST_CASE("no allowed tuning overflows") {
  const std::string level = std::string(4090, '.') + "1.e.S.\n" + std::string(4096, '#') +
                            "\nplatform 4000 at 90 0 to 4000 -4000 to 0 4000 to 4090 0\n";
  const formats::LevelFile widest = level_from(level);
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    const formats::NamedTuning tuning = any_tuning(dice);
    INFO(formats::format_tuning(tuning.tuning));
    Playground game({widest, tuning}, 4);
    game.player(1).y = (12 - sky_rows) * tile;
    game.player(1).vy = -top_speed;
    testing::RandomPads pads(seed);
    for (int frame = 1; frame <= 500; ++frame) {
      game.engine.tick(game.state, pads.next());
      for (const Player& player : game.world().players) {
        if (magnitude(player.vx) > top_speed || magnitude(player.vy) > top_speed ||
            magnitude(player.x) > 4096 * tile || magnitude(player.y) > sky_rows * tile) {
          FAIL("out of bounds on frame " << frame);
        }
      }
    }
  }
}

}  // namespace
}  // namespace framelock::platformer
