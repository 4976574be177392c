#pragma once

// This is the art for the platformer's objects. A walker faces right.

#include "client-gba/art/hero.h"

namespace framelock::gba::art {

inline constexpr std::string_view prop_legend = ".oWYyRrSsGg";

inline constexpr Sheet prop_sheet{8, 8, prop_legend, R"(
..oooo.. ...oo... ...oo... ..oooo.. ........ oooooooo .oSoooo. .oSoooo. .oSso...
.oWYYyo. ..oWyo.. ...oW... .oRRRRo. ..oooo.. SSSSSSSS .oSssso. .oSGGGGo .oSso...
oWYWyYyo ..oWyo.. ...oW... oRRWoWoo .oRRRRo. sSssssSs .oSsso.. .oSGGGgo .oSso...
oYYWyYyo ..oYyo.. ...oY... oRRWoWoo oRRWoWoo ssssssss .oSso... .oSGggo. .oSso...
oYYWyYyo ..oYyo.. ...oY... oRRRRRro oRRWoWoo oooooooo .oSso... .oSsoo.. .oSso...
oYYWyYyo ..oYyo.. ...oy... orrrrrro orrrrrro ..oYyo.. .oSso... .oSso... .oSso...
.oYyyyo. ..oyyo.. ...oy... .oooooo. .oooooo. ...oo... .oSso... .oSso... oSSsso..
..oooo.. ...oo... ...oo... oWo..oWo ..oWWo.. ........ .oSso... .oSso... oooooo..
)"};

inline constexpr int first_prop = picture_count;

// Every prop but the platform is centred at the bottom of its picture.
enum Prop : int {
  coin_face = first_prop,
  coin_turning,
  coin_edge,
  walker_stride,
  walker_pass,
  short_deck,  // 8 pixels, and then 16, from the top left
  flag_down,
  flag_up,
  long_deck,
  prop_end
};

inline constexpr auto prop_tiles = cut_tiles<prop_end - first_prop, 2>([](int index, int x, int y) {
  constexpr int deck = short_deck - first_prop;
  constexpr int pole = long_deck - first_prop;
  const int prop = first_prop + index;
  if (prop == short_deck || prop == long_deck) {
    return prop_sheet.pixel(deck, prop == long_deck ? x % 8 : x, y);
  }
  if (prop < flag_down) return prop_sheet.pixel(index, x - 4, y - 8);
  return prop_sheet.pixel(y < 8 ? index : pole, x - 4, y % 8);
});

inline constexpr std::array spinning_coin{coin_face, coin_turning, coin_edge, coin_turning};

inline constexpr int prop_palette_index = hero_palettes.size();

inline constexpr Palette prop_palette{
    0,
    rgb(0x201828),
    rgb(0xF8F8F0),
    rgb(0xF8D030),
    rgb(0xD08818),
    rgb(0xE85898),
    rgb(0x983070),
    rgb(0xD8E0F0),
    rgb(0x7880A0),
    rgb(0x68F070),
    rgb(0x28A048),
};

}  // namespace framelock::gba::art
