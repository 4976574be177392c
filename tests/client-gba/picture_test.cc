// What the ROM puts on the screen, judged by colour.

#include <random>

#include "tests/client-gba/player.h"
#include "tests/support/scene.h"
#include "third_party/catch2.h"
#include "tools/cartridge/replay_rom.h"

namespace framelock::gba {
namespace {

using testing::game_of;
using testing::Player;

constexpr std::uint32_t gold = 0xF8B828;
constexpr std::uint32_t dark_gold = 0xC87818;
constexpr std::uint32_t plank_top = 0xF0C880;

struct Spot {
  int x;
  int y;
};

bool shows(const Player& player, Spot spot, std::uint32_t rgb) {
  const std::uint32_t bgr = player.console.picture()[spot.y * emulator::screen_width + spot.x];
  return (__builtin_bswap32(bgr) >> 8 & 0xF8F8F8) == rgb;
}

// From the top left.
std::vector<Spot> spots_of(const Player& player, std::uint32_t rgb) {
  std::vector<Spot> spots;
  for (int y = 0; y < emulator::screen_height; ++y) {
    for (int x = 0; x < emulator::screen_width; ++x) {
      if (shows(player, {x, y}, rgb)) spots.push_back({x, y});
    }
  }
  return spots;
}

emulator::Bytes playing_rom(std::string_view level, std::string_view tuning = "momentum") {
  return cartridge::game_rom(std::vector{game_of(level, tuning)}, Boot::play);
}

TEST_CASE("each player has a colour") {
  const cartridge::RomReplay standing{game_of(testing::yard, "friction"), 4, {99, sim::Pads{}}};
  Player player(cartridge::replay_rom(standing), {.draws = true});
  player.wait_for(Screen::watching).hold(5);
  int x = spots_of(player, gold).at(0).x;
  for (const std::uint32_t colour : {0xE84848, 0x20C0B0, 0xA860E8}) {
    CHECK(spots_of(player, colour).at(0).x == (x += 16));
  }
}

TEST_CASE("the sprite is mirrored when it faces left") {
  Player player(playing_rom(testing::yard), {.draws = true});
  const auto shade_is_on_the_right = [&] {
    return spots_of(player, dark_gold).at(0).x > spots_of(player, gold).back().x;
  };
  CHECK(player.wait_for(Screen::playing).hold(30, "RIGHT").hold(20).world().players[0].vx == 0);
  CHECK(shade_is_on_the_right());
  player.hold(5, "LEFT").hold(20);
  CHECK_FALSE(shade_is_on_the_right());
}

TEST_CASE("the camera follows at any speed, and shows the very tiles round the player") {
  const auto [width, height] = GENERATE(std::pair(4096, 40), std::pair(60, 4096));
  // Planks at random, and a floor. The left is clear, for the player to fall down.
  std::minstd_rand random(5);
  std::vector<std::string> rows(height, std::string(width, '.'));
  for (int row = 0; row < height; ++row) {
    for (int column = 8; column < width; ++column) {
      if (random() % 9 == 0) rows[row][column] = '-';
    }
  }
  rows[2][2] = '1';
  rows.back().assign(width, '#');
  std::string level;
  for (const std::string& row : rows) level += row + '\n';

  Player player(playing_rom(level,
                            "momentum run_speed=9000 acceleration=90000 gravity=90000 "
                            "max_fall_speed=9000"),
                {.draws = true});
  player.wait_for(Screen::playing).hold(240).hold(240, "RIGHT");
  for (int frame = 0; frame < 2; ++frame) {
    CHECK_FALSE(spots_of(player.hold(1, "LEFT"), gold).empty());
  }
  player.hold(60, "RIGHT");
  REQUIRE(player.world().players[0].x == (width * 8 - 5) * 3600);
  CHECK(player.probe().dropped_frames == 0);

  // The view is now the level's bottom right corner. Text is above these rows, and the player
  // below.
  int wrong_tiles = 0;
  for (int row = 2; row < 17; ++row) {
    for (int column = 0; column < 30; ++column) {
      const bool is_plank = rows[height - 20 + row][width - 30 + column] == '-';
      wrong_tiles += shows(player, {column * 8, row * 8}, plank_top) != is_plank;
    }
  }
  CHECK(wrong_tiles == 0);
}

}  // namespace
}  // namespace framelock::gba
