#pragma once

// The player is a padlock on legs, facing right.

#include "client-gba/art/sheet.h"

namespace framelock::gba::art {

inline constexpr std::string_view hero_legend = ".oSsLBbWf";

inline constexpr Sheet tall_sheet{12, 16, hero_legend, R"(
............ ............ ....oooo.... ............ ....oooo.... ....oooo....
....oooo.... ....oooo.... ...oSSSso... ....oooo.... ...oSSSso... ...oSSSso...
...oSSSso... ...oSSSso... ..oSsooSso.. ...oSSSso... ..oSsooSso.. ..oSsooSso..
..oSsooSso.. ..oSsooSso.. ..oSo..oso.. ..oSsooSso.. ..oSo..oso.. ..oSo..oso..
..oSo..oso.. ..oSo..oso.. .oooooooooo. ..oSo..oso.. .oooooooooo. .oooooooooo.
.oooooooooo. .oooooooooo. .oLLLLLLLBo. .oooooooooo. .oLLLLLLLBo. .oLLWoLWoBo.
.oLLLLLLLBo. .oLLLLLLLBo. .oLBWoBWobo. .oLLLLLLLBo. .oLBWoBWobo. .oLBWoBWobo.
.oLBWoBWobo. .oLBWoBWobo. .oLBWoBWobo. .oLBWoBWobo. .oLBWoBWobo. .oLBBBBBBbo.
.oLBWoBWobo. .oLBWoBWobo. .oLBBBBBBbo. .oLBWoBWobo. .oLBBBBBBbo. .oLBBBoBBbo.
.oLBBBBBBbo. .oLBBBBBBbo. .oLBBBoBBbo. .oLBBBBBBbo. .oLBBBoBBbo. .oLBBBoBBbo.
.oLBBBoBBbo. .oLBBBoBBbo. .oBbbbobbbo. .oLBBBoBBbo. .oBbbbobbbo. .oBbbbbbbbo.
.oBbbbobbbo. .oBbbbobbbo. .oooooooooo. .oBbbbobbbo. .oooooooooo. .oooooooooo.
.oooooooooo. .oooooooooo. ...ofo.ofo.. .oooooooooo. ..ofo..offo. ...ofo.offo.
...ofoofo... ..ofo..ofo.. ..offo.ofo.. ....offo.... ..ofo..oooo. ..ofo..oooo.
...offoffo.. .offo..offo. ..oooo.offo. ....offfo... ..offo...... ..ofo.......
...ooooooo.. .oooo..oooo. .......oooo. ....ooooo... ..oooo...... ..oo........

...oSSSso... ....oooo.... ...oSSSso... ............ ............ .W........W.
..oSsooSso.. ...oSSSso... ..oSsooSso.. ............ ............ ............
..oSo..oso.. ..oSsooSso.. ..oSo..oso.. ............ .....WW..... .....L......
..oSo..oso.. ..oSo..oso.. ..oSo..ooo.. ............ .LL..WW..LL. ............
..oSo..oso.. ..oSo..oso.. ..oSo....... ............ .LB......BL. ............
.oooooooooo. .oooooooooo. .oooooooooo. ....WWWW.... ............ ............
.oLLLLLLLBo. .oLLLLLLLBo. .oLLLLLLLBo. ...WWLLWW... ............ ............
.oLBWWBWWbo. .oLBWWBWWbo. .oLBoBBoBbo. ..WWLBBLWW.. WW........WW ............
.oLBWoBWobo. .oLBWoBWobo. .oLoBooBobo. ..WLBBBBLW.. WW........WW B..........B
.oLBBBBBBbo. .oLBBBBBBbo. .oLBBBBBBbo. ..WLBBBBLW.. ............ ............
.oLBBooBBbo. .oLBBooBBbo. .oLBoWWoBbo. ..WWLBBLWW.. ............ ............
.oBbboobbbo. .oBbboobbbo. .oBbboobbbo. ...WWLLWW... .LB......BL. ............
.oooooooooo. .oooooooooo. .oooooooooo. ....WWWW.... .LL..WW..LL. ............
offo...ofo.. ..ofo...offo ...ofoofo... ............ .....WW..... ............
oooo...offo. .offo...oooo ..offooffo.. ............ ............ ......L.....
.......oooo. .oooo....... ..oooooooo.. ............ ............ .W........W.

............ ............ ....oooo.... ....oooo.... ............ ............
....oooo.... ............ ...oSSSso... ...oSSSso... ............ ............
...oSSSso... ............ ..oSsooSso.. ..oSsooSso.. ............ ............
..oSsooSso.. ..oooo...... ..oSo..oso.. ..oSo..oso.. ............ ............
..oSo..oso.. .oSSSso..... .oooooooooo. .oooooooooo. ............ ............
.oooooooooof oSsooSso.... foLLLLLLLBo. .oLLLLLLLBof ............ ............
.oLLLLLLLBof ..oooooooooo foLBBBBBBbo. .oLBBBBBBbof ............ ............
.oLoWBoWBbo. WWoLLLLLLLBo .oLBBBBBBbo. .oLBBBBBBbo. ............ ............
.oLoWBoWBbo. ..oLBBooBooo .oLBBBBBBbof foLBBBBBBbo. ............ ............
.oLBBBBBBbo. ..oLBBWoBWoo .oLBBBBBBbof foLBBBBBBbo. ............ ............
.oLBBoBBBbo. W.oLBBBBBBbo .oBbbbbbbbo. .oBbbbbbbbo. ............ ............
.oBbbobbbbo. ..oBbbbbobbo .oooooooooo. .oooooooooo. ............ ............
.ooooooooooo WWoooooooooo ..offo.ofo.. ..ofo.offo.. ............ ............
.....ofooffo .offoofo.... ..oooo.ofo.. ..ofo.oooo.. ............ ............
......offooo offooffo.... .......offo. .offo....... ............ ............
......oooo.. ooo.ooo..... .......oooo. .oooo....... ............ ............
)"};

// This sheet is for models whose body is one tile.
inline constexpr Sheet small_sheet{8, 8, hero_legend, R"(
..SSSs.. ..SSSs.. ..SSSs.. ..SSSs.. ..SSSs..
..S..s.. ..S..s.. ..S..s.. ..S..s.. ..S.....
oooooooo oooooooo oooooooo oooooooo oooooooo
oLLLLLBo oLLLLLBo oLLLLLBo oLWoWoBo oLoLLoBo
oLWoWobo oLWoWobo oLWoWobo oLBBBBbo oLBBBBbo
oBbbbbbo oBbbbbbo oBbbbbbo oBbbobbo oBboobbo
oooooooo oooooooo oooooooo oooooooo oooooooo
..f..f.. .ff..ff. ...ff... ff....ff ..f..f..
)"};

enum Picture : std::uint8_t {
  stand,
  stride,
  push_off,
  pass,
  reach,
  leap,
  flail_left,
  flail_right,
  unlocked,
  pop,
  burst,
  sparks,
  cling,
  dart,
  climb_left,
  climb_right,
  small_stand,
  small_stride,
  small_pass,
  small_leap,
  small_unlocked,
  picture_count
};

inline constexpr int hero_side = 16;  // pixels; the feet are at the bottom centre

inline constexpr auto tall_tiles = cut_tiles<small_stand, 2>(
    [](int picture, int x, int y) { return tall_sheet.pixel(picture, x - 2, y); });

inline constexpr auto small_tiles = cut_tiles<picture_count - small_stand, 2>(
    [](int picture, int x, int y) { return small_sheet.pixel(picture, x - 4, y - 8); });

// The core's `anim_frame` picks from these.
using Animation = std::array<Picture, 4>;

struct Costume {
  Animation idle, walk, jump, fall, slide, dash, climb, cheer;
};

inline constexpr Costume tall_costume{
    .idle = {stand, stand, stand, stand},
    .walk = {stride, push_off, pass, reach},
    .jump = {leap, leap, leap, leap},
    .fall = {flail_left, flail_left, flail_right, flail_right},
    .slide = {cling, cling, cling, cling},
    .dash = {dart, dart, dart, dart},
    .climb = {climb_left, climb_left, climb_right, climb_right},
    .cheer = {unlocked, unlocked, unlocked, stand},
};

inline constexpr Costume small_costume{
    .idle = {small_stand, small_stand, small_stand, small_stand},
    .walk = {small_stride, small_stand, small_pass, small_stand},
    .jump = {small_leap, small_leap, small_leap, small_leap},
    .fall = {small_stride, small_stride, small_stride, small_stride},
    .slide = {small_pass, small_pass, small_pass, small_pass},
    .dash = {small_leap, small_leap, small_leap, small_leap},
    .climb = {small_stride, small_stride, small_pass, small_pass},
    .cheer = {small_unlocked, small_unlocked, small_unlocked, small_stand},
};

inline constexpr Animation vanish{pop, burst, burst, sparks};

constexpr Palette hero_palette(std::uint32_t light, std::uint32_t body, std::uint32_t dark) {
  return {0,         rgb(0x201828), rgb(0xE8F0F8), rgb(0x98A0B8), rgb(light),
          rgb(body), rgb(dark),     rgb(0xF8F8F8), rgb(0xE8E0D0)};
}

// The seats are gold, red, teal and violet.
inline constexpr std::array hero_palettes{
    hero_palette(0xF8E880, 0xF8B828, 0xC87818),
    hero_palette(0xF8A098, 0xE84848, 0xA82840),
    hero_palette(0x98F8E0, 0x20C0B0, 0x107888),
    hero_palette(0xE8B0F8, 0xA860E8, 0x6838B0),
};

}  // namespace framelock::gba::art
