#include "client-gba/view/text.h"

#include <algorithm>

namespace framelock::gba {
namespace {

constexpr int palette_of(Ink ink) { return palettes::first_text + static_cast<int>(ink); }

constexpr int glyph_of(char character) {
  int code = static_cast<unsigned char>(character);
  if (code >= 'a' && code <= 'z') code += 'A' - 'a';
  if (code == '`') code = '\'';
  const int glyph = code - art::first_glyph;
  return glyph >= 0 && glyph < int{art::glyph_count} ? glyph : '?' - art::first_glyph;
}

int centred(std::size_t width) {
  return std::max(0, (screen_columns - static_cast<int>(width)) / 2);
}

Cell panel_cell(bool left, bool right, bool top, bool bottom) {
  const bool side = left || right;
  const bool end = top || bottom;
  const int rim = side && end ? art::panel_corner : side ? art::panel_side : art::panel_top;
  return Cell::of(side || end ? tiles::trim + rim : tiles::panel_letters, palette_of(Ink::plain),
                  (right ? Cell::mirrored : 0) | (bottom ? Cell::upside_down : 0));
}

}  // namespace

Line& Line::add(std::string_view text) {
  for (const char character : clipped(text, text_.size() - size_)) text_[size_++] = character;
  return *this;
}

Line& Line::add_number(std::uint32_t number, int min_digits) {
  if (number >= 10 || min_digits > 1) add_number(number / 10, min_digits - 1);
  const char digit = static_cast<char>('0' + number % 10);
  return add({&digit, 1});
}

Line& Line::add_hex(std::uint32_t number) {
  for (int shift = 28; shift >= 0; shift -= 4) add({&"0123456789ABCDEF"[number >> shift & 15], 1});
  return *this;
}

Line& Line::add_time(std::uint32_t frames) {
  const std::uint32_t seconds = frames / 60;
  add_number(seconds / 60).add(":").add_number(seconds % 60, 2);
  return add(".").add_number(frames % 60 * 100 / 60, 2);
}

void clear_text() { canvas.text = {}; }

void print(int column, int row, std::string_view text, Ink ink) {
  for (const char character : clipped(text, screen_columns - column)) {
    Cell& cell = canvas.text[row][column++];
    const bool on_panel = cell.tile() >= tiles::panel_letters;
    cell = Cell::of((on_panel ? tiles::panel_letters : tiles::bare_letters) + glyph_of(character),
                    palette_of(ink));
  }
}

void print_centred(int row, std::string_view text, Ink ink) {
  print(centred(text.size()), row, text, ink);
}

void print_paragraph(int column, int row, int width, int height, std::string_view text) {
  for (const int end = row + height; row < end && !text.empty(); ++row) {
    std::size_t length = clipped(text, width).size();
    if (length < text.size()) {
      std::size_t space = length;
      while (space > 0 && text[space] != ' ') --space;
      if (space > 0) length = space;
    }
    print(column, row, clipped(text, length));
    text.remove_prefix(length);
    if (!text.empty() && text[0] == ' ') text.remove_prefix(1);
  }
}

void print_headline(int row, std::string_view text, Ink ink) {
  int column = centred(2 * text.size());
  for (const char letter : text) {
    for (int part = 0; part < 4 && letter != ' '; ++part) {
      canvas.text[row + part / 2][column + part % 2] =
          Cell::of(tiles::big_letters + (letter - 'A') * 4 + part, palette_of(ink));
    }
    column += 2;
  }
}

void draw_icon(int column, int row, art::Trim icon) {
  canvas.text[row][column] = Cell::of(tiles::trim + icon, palette_of(Ink::plain));
}

void draw_panel(int row, int width, int height) {
  const int left = centred(width);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      canvas.text[row + y][left + x] = panel_cell(x == 0, x == width - 1, y == 0, y == height - 1);
    }
  }
}

}  // namespace framelock::gba
