#pragma once

#include "client-gba/art/sheet.h"

namespace framelock::gba::art {

// A tile with one open side has it on the left, and is mirrored for the right.
enum Terrain : int {
  air,
  earth,
  earth_side,
  earth_pillar,
  grass,
  grass_side,
  grass_pillar,
  earth_with_stone,
  plank,
  spikes,
  goal,
  pen,
  boundary,
  ladder,
  spring,
  wall_spikes,  // on a wall to their left
  steep_rise,   // these three are the grass, slanted
  low_rise,
  high_rise,
  terrain_count
};

inline constexpr Sheet terrain_sheet{8, 8, ".oLGgEedPpWw12nb", R"(
........ eeeeeeee oEeeeeee oEeeeedo LLLLLLLL .oLLLLLL .oLLLLo.
........ eeeeedee oEeeedee oEeeeedo GLGGGLGG oLLGGLGG oLLGGLGo
........ eeeeeeee oEEeeeee oEEeeedo GGGgGGGG oGGgGGGG oGGgGGgo
........ eEeeeeee oEeeeeee oEeeeddo gGgdgGgg oggdgGgg oggdgGgo
........ eeeeeeee oEeeeeee oEeeeedo dgdedgdd oddedgdd oddedgdo
........ eeeeeeee oEeedeee oEedeedo edeeedee oEeeedee oEeeeddo
........ eeedeeEe oEEeeeEe oEEeeedo eeeeeeee oEeeeeee oEeeeedo
........ eeeeeeee oEeeeeee oEeeeedo eeeEeeee oEeEeeee oEeEeedo

eeeeeeee PPPPPPPP ...W.... 11112222 n...n... bbbbbbbo oP....Po
eeeeeeee pppppppd ...Wo... 11112222 .n.n.n.n bbbbbbbo oPPPPPPo
eeeEEeee oooooooo ..WWwo.. 11112222 ..n...n. bbbbbbbo opoooopo
eeEEEdee ..op.... ..WWwo.. 11112222 .n.n.n.n oooooooo op....po
eeEEddee ...o.... .WWWwwo. 22221111 n...n... bbbobbbb oP....Po
eeeddeee ........ .WWWwwo. 22221111 .n.n.n.n bbbobbbb oPPPPPPo
eeeeeeee ........ WWWwwwwo 22221111 ..n...n. bbbobbbb opoooopo
eeeeeeee ........ wwwwwwwo 22221111 .n.n.n.n oooooooo op....po

oooooooo ........ ........ ........ ........ ........ ........
oLLLLLGo ........ ........ ........ ........ ........ ........
oooooooo ........ ........ ........ ........ ........ ........
.oWWWno. ........ ........ ........ ........ ........ ........
..obbo.. ........ ........ ........ ........ ........ ........
.oWWWno. ........ ........ ........ ........ ........ ........
..obbo.. ........ ........ ........ ........ ........ ........
onnnnnbo ........ ........ ........ ........ ........ ........
)"};

inline constexpr Palette terrain_palette{
    0,
    rgb(0x281828),
    rgb(0xB0E860),
    rgb(0x58B848),
    rgb(0x288050),
    rgb(0xA87050),
    rgb(0x805040),
    rgb(0x583838),
    rgb(0xF0C880),
    rgb(0xC08850),
    rgb(0xF8E8E8),
    rgb(0xE03850),
    rgb(0xF8F8D0),
    rgb(0xE89820),
    rgb(0x6880B0),
    rgb(0x404060),
};

// The goal's two colours trade places as it flashes.
inline constexpr std::size_t first_goal_colour = 12;

inline constexpr auto terrain_tiles = cut_tiles<terrain_count>([](int terrain, int x, int y) {
  if (terrain == wall_spikes) return terrain_sheet.pixel(spikes, y, 7 - x);
  if (terrain < steep_rise) return terrain_sheet.pixel(terrain, x, y);
  const int sunk = terrain == steep_rise ? 7 - x : (terrain == low_rise ? 7 : 3) - x / 2;
  return terrain_sheet.pixel(grass, x, y - sunk);
});

// The distant layer has tiles, a character that names each, and a map that repeats sideways.
inline constexpr Sheet distance_sheet{8, 8, ".CcMmHh", R"(
........ .......M m....... MMMMMMMM mmmmmmmm .......C c.......
........ ......MM mm...... MMMMMMMM mmmmmmmm ......CC cc......
........ .....MMM mmm..... MMMMMMMM mmmmmmmm .....CCC ccc.....
........ ....MMMM mmmm.... MMMMMMMM mmmmmmmm ....CCCC cccc....
........ ...MMMMM mmmmm... MMMMMMMM mmmmmmmm ...CCCCC ccccc...
........ ..MMMMMM mmmmmm.. MMMMMMMM mmmmmmmm ..CCMCCC ccmccc..
........ .MMMMMMM mmmmmmm. MMMMMMMM mmmmmmmm .MCMMMCM cmmmcmm.
........ MMMMMMMM mmmmmmmm MMMMMMMM mmmmmmmm MMMMMMMM mmmmmmmm

........ ...CCC.. ........ MMMMMMMM mmmmmmmm HHHHHHHH mmmmmmmM
........ .CCCCCCC ........ MMMMMMMM mmmmmmmm HHHHHHHH mmmmmmMM
........ CCCCCCCC C....... MMMHHMMM mmmHHmmm HHHHHHHH mmmmmMMM
.....CCC CCCCCCCC C.CC.... MMHHHhMM mmHHHhmm HHHHHHHH mmmmMMMM
...CCCCC CCCCCCCC CCCCC... MMHHHhMM mmHHHhmm HHHHHHHH mmmMMMMM
..CCCCCC CCCCCCCC CCCCCCC. MHHHHhhM mHHHHhhm HHHHHHHH mmMMMMMM
.CCCCCCC CCCCCCCC CCCCCCCc MHHHHhhM mHHHHhhm HHHHHHHH mMMMMMMM
..cccccc cccccccc ccccccc. HHHHHHhh HHHHHHhh HHHHHHHH MMMMMMMM
)"};

inline constexpr std::string_view distance_legend = "./\\Mm<>(o)TtHv";

inline constexpr Sheet distance_map{32, 20, distance_legend, R"(
................................
................................
................................
................................
................................
..(oo)..........................
...................(o)..........
...........................(oo).
...........(o)..................
......<>........................
...../Mm\..............<>.......
..../MMmm\............/Mm\......
.../MMMmmm\...<>...../MMmm\.....
../MMMMmmmm\./Mm\.../MMMmmm\....
./MMMMMmmmmmvMMmm\./MMMMmmmm\/\.
TTTTTTTttttTTTTtttTTTTTTtttttTtt
HHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHH
HHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHH
HHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHH
HHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHH
)"};

inline constexpr Palette distance_palette{
    0, rgb(0xF0F8F8), rgb(0xC8E0F0), rgb(0x98B8E0), rgb(0x88A8D8), rgb(0x70A8C0), rgb(0x6098B8),
};

inline constexpr auto distance_tiles = cut_tiles<distance_legend.size()>(
    [](int tile, int x, int y) { return distance_sheet.pixel(tile, x, y); });

// The sky is bands of these colours, each a tile high and dithered into the next.
inline constexpr Palette sky_palette{
    0,
    rgb(0x3868C8),
    rgb(0x4070D0),
    rgb(0x4878D8),
    rgb(0x5088D8),
    rgb(0x5890E0),
    rgb(0x60A0E0),
    rgb(0x70A8E8),
    rgb(0x80B8E8),
    rgb(0x90C0F0),
    rgb(0xA0D0F0),
    rgb(0xB0D8F0),
    rgb(0xC0E0F0),
    rgb(0xD0E8F0),
    rgb(0xE0E8E8),
    rgb(0xE8E8E0),
};

inline constexpr int sky_bands = 14;

inline constexpr auto sky_tiles = cut_tiles<sky_bands>(
    [](int band, int x, int y) { return band + (y >= 5 && (x + y) % 2 == 0 ? 2 : 1); });

}  // namespace framelock::gba::art
