#pragma once

#include "client-gba/art/sheet.h"

namespace framelock::gba::art {

// The font covers ASCII from the space to the underscore.
inline constexpr char first_glyph = ' ';
inline constexpr std::size_t glyph_count = 64;

inline constexpr Sheet font{7, 7, ".#", R"(
....... ..##... ##.##.. ....... ..##... ###.##. .###... ..##...
....... ..##... ##.##.. .#..#.. .#####. ###.##. ##.##.. ..##...
....... ..##... ....... ######. #.##... ...##.. ##.##.. .......
....... ..##... ....... .#..#.. .####.. ..##... .###... .......
....... ..##... ....... ######. ..##.#. .##.... ##.###. .......
....... ....... ....... .#..#.. #####.. ##.###. ##.##.. .......
....... ..##... ....... ....... ..##... ##.###. .##.##. .......

...##.. .##.... ....... ....... ....... ....... ....... ....##.
..##... ..##... ##..##. ..##... ....... ....... ....... ....##.
..##... ..##... .####.. ..##... ....... ....... ....... ...##..
..##... ..##... ..##... ######. ....... ######. ....... ..##...
..##... ..##... .####.. ..##... ..##... ....... ....... .##....
..##... ..##... ##..##. ..##... ..##... ....... ..##... ##.....
...##.. .##.... ....... ....... .##.... ....... ..##... ##.....

.####.. ..##... #####.. #####.. ##..##. ######. .####.. ######.
##..##. ####... ....##. ....##. ##..##. ##..... ##..... ....##.
##.###. ..##... ....##. ....##. ##..##. ##..... ##..... ....##.
###.##. ..##... .####.. .####.. .#####. #####.. #####.. ...##..
##..##. ..##... ##..... ....##. ....##. ....##. ##..##. ..##...
##..##. ..##... ##..... ....##. ....##. ....##. ##..##. ..##...
.####.. ######. ######. #####.. ....##. #####.. .####.. ..##...

.####.. .####.. ....... ....... ...##.. ....... .##.... #####..
##..##. ##..##. ..##... ..##... ..###.. ....... .###... ....##.
##..##. ##..##. ..##... ..##... .####.. ######. .####.. ....##.
.####.. .#####. ....... ....... #####.. ....... .#####. ..###..
##..##. ....##. ..##... ..##... .####.. ######. .####.. ..##...
##..##. ....##. ..##... ..##... ..###.. ....... .###... .......
.####.. .####.. ....... .##.... ...##.. ....... .##.... ..##...

.####.. .####.. #####.. .#####. #####.. ######. ######. .#####.
#....#. ##..##. ##..##. ##..... ##..##. ##..... ##..... ##.....
#.##.#. ##..##. ##..##. ##..... ##..##. ##..... ##..... ##.....
#.#..#. ######. #####.. ##..... ##..##. #####.. #####.. ##.###.
#.####. ##..##. ##..##. ##..... ##..##. ##..... ##..... ##..##.
#...... ##..##. ##..##. ##..... ##..##. ##..... ##..... ##..##.
.####.. ##..##. #####.. .#####. #####.. ######. ##..... .#####.

##..##. ######. ..####. ##..##. ##..... ##...## ##..##. .####..
##..##. ..##... ....##. ##..##. ##..... ###.### ###.##. ##..##.
##..##. ..##... ....##. ##.##.. ##..... ####### ######. ##..##.
######. ..##... ....##. ####... ##..... ##.#.## ##.###. ##..##.
##..##. ..##... ....##. ##.##.. ##..... ##...## ##..##. ##..##.
##..##. ..##... ##..##. ##..##. ##..... ##...## ##..##. ##..##.
##..##. ######. .####.. ##..##. ######. ##...## ##..##. .####..

#####.. .####.. #####.. .#####. ######. ##..##. ##..##. ##...##
##..##. ##..##. ##..##. ##..... ..##... ##..##. ##..##. ##...##
##..##. ##..##. ##..##. ##..... ..##... ##..##. ##..##. ##...##
#####.. ##..##. #####.. .####.. ..##... ##..##. ##..##. ##.#.##
##..... ##..##. ##.##.. ....##. ..##... ##..##. .####.. #######
##..... ##.##.. ##..##. ....##. ..##... ##..##. .####.. ###.###
##..... .##.##. ##..##. #####.. ..##... .####.. ..##... ##...##

##..##. ##..##. ######. .####.. ##..... .####.. ..##... .......
##..##. ##..##. ....##. .##.... ##..... ...##.. .####.. .......
.####.. .####.. ...##.. .##.... .##.... ...##.. ##..##. .......
..##... ..##... ..##... .##.... ..##... ...##.. ....... .......
.####.. ..##... .##.... .##.... ...##.. ...##.. ....... .......
##..##. ..##... ##..... .##.... ....##. ...##.. ....... .......
##..##. ..##... ######. .####.. ....##. .####.. ....... ######.
)"};

// Text is drawn in these colours. Each ink has a palette that changes the first two.
enum TextColour : int { clear, letter, letter_low, letter_shadow, panel_fill, panel_rim };

constexpr Palette text_palette(std::uint32_t high, std::uint32_t low) {
  return {0, rgb(high), rgb(low), rgb(0x101028), rgb(0x202448), rgb(0x8890C8)};
}

// These are in the order of Ink.
inline constexpr std::array text_palettes{
    text_palette(0xF8F8F8, 0xD0D8F0), text_palette(0x9098C0, 0x8088B0),
    text_palette(0xF8E870, 0xF8B040), text_palette(0x98F890, 0x50D078),
    text_palette(0xF89088, 0xF05868),
};

// Holds each letter's pixels as bits, from the left, with a byte for each row.
inline constexpr auto glyph_rows = [] {
  std::array<std::array<std::uint8_t, 8>, glyph_count> rows{};
  for (int glyph = 0; glyph < int{glyph_count}; ++glyph) {
    for (int y = 0; y < 7; ++y) {
      for (int x = 0; x < 7; ++x) rows[glyph][y] |= font.pixel(glyph, x, y) << x;
    }
  }
  return rows;
}();

// Returns a pixel of a letter at `scale` times its size, with a shadow one pixel down and right.
constexpr int lettering(int glyph, int x, int y, int scale, int behind) {
  const std::uint8_t* rows = glyph_rows[glyph].data();
  if ((rows[y / scale] >> x / scale & 1) != 0) return y < 4 * scale ? letter : letter_low;
  const bool shaded = x > 0 && y > 0 && (rows[(y - 1) / scale] >> (x - 1) / scale & 1) != 0;
  return shaded ? letter_shadow : behind;
}

inline constexpr auto bare_letters = cut_tiles<glyph_count>(
    [](int glyph, int x, int y) { return lettering(glyph, x, y, 1, clear); });

inline constexpr auto panel_letters = cut_tiles<glyph_count>(
    [](int glyph, int x, int y) { return lettering(glyph, x, y, 1, panel_fill); });

// The big letters are A to Z, with four tiles each.
inline constexpr auto big_letters = cut_tiles<26, 2>(
    [](int index, int x, int y) { return lettering('A' - first_glyph + index, x, y, 2, clear); });

enum Trim : int {
  panel_corner,
  panel_top,
  panel_side,
  clock_icon,
  skull_icon,
  coin_icon,
  trim_count
};

inline constexpr Sheet trim_sheet{8, 8, ".#+sfr", R"(
........ ........ ..srffff ..###... .#####.. ..###...
........ ........ ..srffff .#sss#.. #######s .#####..
....ssss ssssssss ..srffff #ss#ss#s #ss#ss#s #####+#s
...srrrr rrrrrrrr ..srffff #ss##s#s #ss#ss#s #####+#s
..srrfff ffffffff ..srffff +sssss+s +++s+++s +++++++s
..srffff ffffffff ..srffff .+sss+ss .+++++ss .+++++ss
..srffff ffffffff ..srffff ..+++ss. .+s+s+s. ..+++ss.
..srffff ffffffff ..srffff ...sss.. ..s.s.s. ...sss..
)"};

inline constexpr auto trim_tiles =
    cut_tiles<trim_count>([](int trim, int x, int y) { return trim_sheet.pixel(trim, x, y); });

}  // namespace framelock::gba::art
