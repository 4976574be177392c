// What the ROM shows of a user's art, judged by colour.

#include <set>

#include "tests/client-gba/player.h"
#include "tests/client-gba/rollback_trial.h"
#include "tests/sim/platformer/crowd.h"
#include "tests/support/scene.h"
#include "tests/support/scratch.h"
#include "tests/tools/cartridge/art/files.h"
#include "tests/tools/play/local_play.h"
#include "third_party/catch2.h"
#include "tools/cartridge/replay_rom.h"
#include "tools/cartridge/selection.h"

namespace framelock::art {
namespace {

using emulator::Console;
using gba::Screen;
using testing::Player;

constexpr Pixel yellow = Pixel::of(0xF8F800);
constexpr Pixel backdrop = Pixel::of(0x102030);

Pixel seen(const Console& console, int x, int y) {
  return Pixel::of(__builtin_bswap32(console.picture()[y * emulator::screen_width + x]) >> 8 &
                   0xF8F8F8);
}

// From the top left.
std::vector<std::pair<int, int>> places_of(const Console& console, Pixel colour) {
  std::vector<std::pair<int, int>> places;
  for (int i = 0; i < emulator::screen_width * emulator::screen_height; ++i) {
    const auto [y, x] = std::div(i, emulator::screen_width);
    if (seen(console, x, y) == colour) places.emplace_back(x, y);
  }
  return places;
}

// Frames of 24x24. Each has a box of 10x20 in its colour, 2 pixels up, with a nose on the right.
std::string strip_of(const std::vector<Pixel>& colours) {
  return png_of(image_of(24, 24 * static_cast<int>(colours.size()), [&](int x, int y) {
    if (x == 17 && y % 24 == 5) return yellow;
    return x >= 7 && x < 17 && y % 24 >= 2 && y % 24 < 22 ? colours[y / 24] : clear;
  }));
}

// Tiles of 16x16, no two parts of which are alike. A third of the pixels are clear.
Pixel tileset_pixel(int x, int y) {
  const unsigned noise = (x * 131U + y * 7919U + 1) * 2654435761U;
  const unsigned mixed = (noise ^ noise >> 15) * 2246822519U >> 16;
  return mixed % 3 == 0 ? clear : nth_colour(static_cast<int>(mixed % 100) + 2048);
}

struct Studio : testing::Scratch {
  static constexpr int columns = 40;
  static constexpr int rows = 10;
  static constexpr unsigned flip_x = 1U << 31, flip_y = 1U << 30, flip_diagonal = 1U << 29;

  // The back layer has tiles 3 and up, the front one has them with each flip, and 2 is a coin.
  unsigned tile_at(int layer, int column, int row) const {
    if (layer == 0) return 3 + (column / 2 + 3 * row) % kinds;
    if (row == rows - 1) return 1;
    if (column == 5 && row == 2) return 2;
    return (3 + column % kinds) | (row % 8U) << 29;
  }

  Pixel wanted_at(int x, int y) const {
    for (const int layer : {1, 0}) {
      const unsigned tile = tile_at(layer, x / 16, y / 16);
      int across = (tile & flip_x) != 0 ? 15 - x % 16 : x % 16;
      int down = (tile & flip_y) != 0 ? 15 - y % 16 : y % 16;
      if ((tile & flip_diagonal) != 0) std::swap(across, down);
      const Pixel pixel = tileset_pixel(16 * static_cast<int>((tile & 0xFF) - 1) + across, down);
      if (pixel.shows() && tile != 2) return pixel;
    }
    return backdrop;
  }

  std::string write_map() const {
    write("tiles.png", png_of(image_of(256, 16, tileset_pixel)));
    std::string text =
        "<map orientation='orthogonal' width='40' height='10' tilewidth='16' tileheight='16' "
        "backgroundcolor='#102030'><tileset firstgid='1' tilewidth='16' tileheight='16' "
        "tilecount='16' columns='16'><image source='tiles.png' width='256' height='16'/>"
        "<tile id='0' type='solid'/><tile id='1' type='coin'/></tileset>";
    for (const int layer : {0, 1}) {
      text += "<layer width='40' height='10'><data encoding='csv'>";
      for (int i = 0; i < columns * rows; ++i) {
        text += (i > 0 ? "," : "") + std::to_string(tile_at(layer, i % columns, i / columns));
      }
      text += "</data></layer>";
    }
    return write("map.tmx", text +
                                "<objectgroup><object name='start' x='24' y='144'><point/></object>"
                                "</objectgroup></map>");
  }

  // Between the score and the player.
  int wrong_pixels(const Console& console, int camera) const {
    int wrong = 0;
    for (int y = 16; y < 120; ++y) {
      for (int x = 0; x < emulator::screen_width; ++x) {
        if (seen(console, x, y) != wanted_at(camera + x, y)) ++wrong;
      }
    }
    return wrong;
  }

  static Player switch_on(const cartridge::Selection& selection, gba::Boot boot = gba::Boot::play) {
    const cartridge::GameList game_list = selection.load();
    return Player(cartridge::game_rom(game_list.games, boot, 0, game_list.art), {.draws = true});
  }

  int kinds = 2;
  std::string yard = write("yard.level", testing::yard);
  std::filesystem::path hero = write("hero.png", strip_of({red, green, blue}));
};

TEST_CASE_METHOD(Studio, "a hero stands on the ground, is mirrored, and falls back on idle") {
  Player player = switch_on({{yard}, "friction", {}, {.hero = hero}});
  const Console& console = player.wait_for(Screen::playing).hold(5).console;
  // The level is 160 pixels wide and centred, and the player is 12 pixels into it.
  const auto body = places_of(console, red);
  REQUIRE(body.size() == 200);
  CHECK(body.front() == std::pair(40 + 12 - 5, 152 - 20));
  CHECK(places_of(console, yellow).at(0).first == body.back().first + 1);

  std::string walk;
  for (player.hold(8, "RIGHT"); walk.size() < 26; player.hold(1, "RIGHT")) {
    walk += places_of(console, green).empty() ? 'b' : 'g';
  }
  CHECK_THAT(walk, Catch::Contains("gbbbbbbggggggb"));

  player.hold(40).hold(5, "LEFT").hold(40);
  CHECK(places_of(console, yellow).at(0).first == places_of(console, red).at(0).first - 1);
  CHECK_FALSE(player.hold(4, "A").world().players[0].on_ground);
  CHECK_FALSE(places_of(console, red).empty());
}

TEST_CASE_METHOD(Studio, "four players are told apart, whatever colour the hero is") {
  const Pixel colour = Pixel::of(GENERATE(0x000000, 0xF8F8F8, 0xE03030, 0x0000F8));
  write("hero.png", strip_of({colour}));
  const cartridge::RomReplay standing{
      testing::game_of(testing::yard, "friction"), 4, {99, sim::Pads{}}};
  Player player(cartridge::replay_rom(standing, ArtRequest{.hero = hero}.load({})),
                {.draws = true});
  const Console& console = player.wait_for(Screen::watching).hold(5).console;
  CHECK(seen(console, 52, 145) == colour);
  for (int seat = 0; seat < 4; ++seat) {
    for (int other = 0; other < seat; ++other) {
      const Pixel a = seen(console, 52 + 16 * seat, 145);
      const Pixel b = seen(console, 52 + 16 * other, 145);
      CHECK(std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue) > 80);
    }
  }
}

TEST_CASE_METHOD(Studio,
                 "a map is drawn pixel for pixel, on one plane or two, wherever the camera is") {
  kinds = GENERATE(2, 13);
  const cartridge::Selection selection{{write_map()}, "friction", {}, {.draws_tiles = true}};
  const Art art = selection.load().art;
  const auto& level = *reinterpret_cast<const gba::LevelArt*>(&art.block[sizeof(gba::ArtHeader)]);
  CHECK(level.plane_count == (kinds == 2 ? 1 : 2));
  Player player = switch_on(selection);
  CHECK(wrong_pixels(player.wait_for(Screen::playing).hold(5).console, 0) == 0);
  CHECK(wrong_pixels(player.hold(700, "RIGHT").console, 16 * columns - emulator::screen_width) ==
        0);
  CHECK(player.probe().dropped_frames == 0);
}

TEST_CASE_METHOD(Studio, "art changes no state, and no other level") {
  cartridge::Selection selection{{write_map(), yard}, "friction"};
  Player plain = switch_on(selection, gba::Boot::menu);
  selection.art = {.draws_tiles = true};
  Player tiled = switch_on(selection, gba::Boot::menu);
  for (Player* player : {&plain, &tiled}) player->hold(40).tap("DOWN").tap("RIGHT").hold(5);
  CHECK(std::ranges::equal(plain.console.picture(), tiled.console.picture()));

  const cartridge::RomReplay inputs = testing::random_script(selection.load().games[0], 2, 200, 3);
  selection.art.hero = hero;
  Player bare(cartridge::replay_rom(inputs));
  Player dressed(cartridge::replay_rom(inputs, selection.load().art));
  REQUIRE(bare.hold(260).worlds.size() == 201);
  CHECK(dressed.hold(260).worlds == bare.worlds);
}

TEST_CASE_METHOD(Studio, "a ROM with art links with one that has none") {
  const cartridge::GameList game_list =
      cartridge::Selection{{write_map()}, "friction", {}, {"Mine", hero, "", true}}.load();
  using emulator::RomImage;
  emulator::ConsoleGroup consoles(std::vector<emulator::ConsoleGroup::Seat>{
      {RomImage(cartridge::game_rom(game_list.games, gba::Boot::link, 0, game_list.art))},
      {RomImage(cartridge::game_rom(game_list.games, gba::Boot::link))}});
  for (int frame = 0; frame < 400; ++frame) {
    const bool is_in_lobby = cartridge::probe_of(consoles[0]).games_started == 0;
    consoles[0].hold(is_in_lobby ? cartridge::start_when_ready(consoles).bits : 0);
    consoles.run_frame();
  }
  for (const std::size_t seat : {0, 1}) {
    CHECK(cartridge::probe_of(consoles[seat]).screen == Screen::playing);
    CHECK(cartridge::probe_of(consoles[seat]).worlds_published > 60);
  }
}

TEST_CASE_METHOD(Studio,
                 "the largest heroes and two planes drop no frame in the deepest rollback") {
  kinds = 13;
  write("hero.png", png_of(image_of(64, 256, [](int, int y) { return nth_colour(y / 64); })));
  const std::filesystem::path map = write_map();
  const Art art = ArtRequest{"", hero, "idle=1 walk=2 jump=3 fall=4", true}.load({&map, 1});
  const cartridge::RomReplay race =
      testing::random_script(testing::game_of(testing::crowd, "platformer"), 4, 400, 1);
  const testing::RollbackCost cost = testing::cost_of_rollback(testing::mashed(race), 1, art);
  CHECK(cost.deepest_rollbacks > 300);
  CHECK(cost.worst_frame_cycles < gba::cycles_per_frame);
  CHECK(cost.dropped_frames == 0);
}

TEST_CASE_METHOD(Studio, "the menu shows the title") {
  std::set<std::vector<std::uint32_t>> menus;
  for (const char* title :
       {"", " framelock ", "Jelly", "Jelly 2", "Twenty-eight characters long"}) {
    Player player = switch_on({{yard}, "friction", {}, {title}}, gba::Boot::menu);
    const auto picture = player.wait_for(Screen::menu).hold(2).console.picture();
    menus.emplace(picture.begin(), picture.end());
  }
  CHECK(menus.size() == 4);
}

TEST_CASE_METHOD(Studio, "damaged art is an error on the screen") {
  const cartridge::GameList game_list =
      cartridge::Selection{{yard}, "friction", {}, {.hero = hero}}.load();
  emulator::Bytes rom = cartridge::game_rom(game_list.games, gba::Boot::play, 0, game_list.art);
  rom.back() ^= 1;
  CHECK(Player(rom).hold(20).probe().screen == Screen::error);
}

TEST_CASE_METHOD(Studio, "saving a hero or a tileset reloads the game") {
  testing::LocalPlay<play::CartridgeFiles, play::CartridgeOptions> game(
      play::CartridgeFiles({{write_map()}, "friction", {}, {.hero = hero, .draws_tiles = true}}));
  const auto shows_after_saving = [&](const char* file, const std::string& bytes, Pixel colour) {
    CHECK_FALSE(game.files.have_changed());
    write(file, bytes);
    game.environment.lines.clear();
    game.wait_for_reload();
    game.hold(30);
    return game.environment.lines == "restarted\n" &&
           !places_of(game.consoles()[0], colour).empty();
  };
  CHECK(shows_after_saving("hero.png", strip_of({green}), green));
  CHECK_FALSE(shows_after_saving("tiles.png", "half saved", green));
  CHECK(shows_after_saving("tiles.png", png_of(image_of(256, 16, [](int, int) { return blue; })),
                           blue));
}

TEST_CASE_METHOD(Studio, "what a loader has left in video memory does not show") {
  Player clean = switch_on({{yard}, "friction"}, gba::Boot::menu);
  Player dirty = switch_on({{yard}, "friction"}, gba::Boot::menu);
  const auto soil = [&](std::uint32_t from, std::uint32_t size) {
    for (std::uint32_t i = 0; i < size; ++i) dirty.console.poke(from + i, 0x41 + i % 151);
  };
  soil(0x04000008, 0x4E);
  soil(0x05000000, 0x400);
  soil(0x06000000, 0x10000);
  CHECK(std::ranges::equal(clean.hold(20).console.picture(), dirty.hold(20).console.picture()));
  CHECK(dirty.probe().screen == Screen::menu);
}

}  // namespace
}  // namespace framelock::art
